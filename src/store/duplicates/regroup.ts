import { blockKeys } from "../../domain/duplicates/blocks.js";
import { type DuplicateOverride, groupRecords } from "../../domain/duplicates/group.js";
import type { Status } from "../../domain/records/decision.js";
import { among, type Sql } from "../database/sql.js";
import { type KeyedRecord, type RecordText, recordFrom } from "../papers/records.js";

/** A record being grouped. `was` is its paper so far, absent for a new record. */
export type GroupedRecord = KeyedRecord & { keys: string[]; status: Status; was?: { paper: number; id: string } };

export type Regrouping = { groups: GroupedRecord[][]; suspects: { a: number; b: number; reason: string }[] };

/** 53 bits, from two 32-bit multiplicative hashes. A collision only loads a record that was not needed. */
export function blockNumber(key: string): number {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < key.length; at++) {
    const code = key.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low ^ code, 0x5bd1e995);
    low ^= low >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Fills the temporary table `touched` with every stored record that shares a block, a paper or a verdict with the start. */
async function findClosure(sql: Sql, fresh: readonly GroupedRecord[], stored: readonly number[]): Promise<void> {
  const isEmpty = (await sql.value("SELECT count(*) FROM members")) === 0;
  await sql.stage("fresh_blocks", "block BIGINT", (row) => {
    if (!isEmpty) for (const { keys } of fresh) for (const key of keys) row(blockNumber(key));
  });
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE touched AS
    SELECT record FROM block_keys SEMI JOIN fresh_blocks USING (block) UNION SELECT record FROM members WHERE ${among("record", stored)}`);
  const widen = `
    INSERT INTO touched
    SELECT record FROM (
      SELECT record FROM block_keys WHERE block IN (SELECT block FROM block_keys SEMI JOIN touched USING (record))
      UNION SELECT record FROM members WHERE paper IN (SELECT paper FROM members SEMI JOIN touched USING (record))
      UNION SELECT b FROM verdicts WHERE a IN (FROM touched)
      UNION SELECT a FROM verdicts WHERE b IN (FROM touched)
    ) ANTI JOIN touched USING (record)`;
  while ((await sql.run(widen)) > 0);
}

async function touchedMembers(sql: Sql): Promise<GroupedRecord[]> {
  const rows = await sql.rows<RecordText & { key: number; digest: string; paper: number; id: string; status: Status }>(`
    SELECT record AS key, records.digest, body, abstract, cites, refs, paper, id, curation_status AS status
    FROM records SEMI JOIN touched USING (record) JOIN members USING (record) JOIN papers USING (paper) ORDER BY record`);
  return rows.map(({ key, digest, status, paper, id, ...text }) => {
    const record = recordFrom(text);
    return { key, digest, record, keys: blockKeys(record), status, was: { paper, id } };
  });
}

/**
 * Groups new records, and every stored one that they or `stored` touch, from the records alone.
 * So the papers do not depend on the order of imports. It writes nothing: `writePapers` does.
 * `proposed` are verdicts on `stored` records that count as the latest, for a preview.
 */
export async function regroup(
  sql: Sql,
  records: readonly KeyedRecord[],
  stored: readonly number[] = [],
  proposed: readonly DuplicateOverride[] = [],
): Promise<Regrouping> {
  const fresh = records.map(
    ({ key, digest, record, status = "candidate" }): GroupedRecord => ({
      key,
      digest,
      record,
      keys: blockKeys(record),
      status,
    }),
  );
  await findClosure(sql, fresh, stored);
  const held = await touchedMembers(sql);
  const members = [...held, ...fresh];
  const positions = new Map(held.map(({ key }, at) => [key, at]));
  const verdicts = await sql.rows<DuplicateOverride>(
    "SELECT same, a, b FROM verdicts WHERE a IN (FROM touched) ORDER BY verdict, a, b",
  );
  const { groups, suspected } = groupRecords(
    members,
    [...verdicts, ...proposed].map(({ same, a, b }) => ({
      same,
      a: positions.get(a) as number,
      b: positions.get(b) as number,
    })),
  );
  return {
    groups: groups.map((group) => group.map((at) => members[at]).sort((a, b) => a.key - b.key)),
    suspects: suspected.map(({ a, b, reason }) => ({ a: members[a].key, b: members[b].key, reason })),
  };
}
