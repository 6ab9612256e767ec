/*
 * Groups and stores the new records of a large import without holding them all in memory.
 *
 * Records can be duplicates only if block keys connect them. So a record that shares no key is a paper of its own, and
 * DuckDB copies its rows from the spool files. Those that are connected only with each other are grouped a part at a
 * time. The rest are connected with records outside the spool, and are grouped with those.
 */
import { groupBy } from "../../domain/common/collections.js";
import { DisjointSets } from "../../domain/common/disjoint-sets.js";
import { computeBlockKeys } from "../../domain/duplicates/blocks.js";
import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import { among, type Sql } from "../database/sql.js";
import { blockNumber } from "../duplicates/block-number.js";
import { groupNewRecords, type Regrouping } from "../duplicates/regroup.js";
import { storeGroups } from "../duplicates/store-regrouping.js";
import { type KeyedRecord, parseRecord, type RecordText } from "../papers/records.js";
import type { RecordKeys } from "./record-keys.js";
import { PAPER_TABLES } from "./spool-files.js";
import { selectSpooled } from "./spool-queries.js";

const RECORDS_IN_A_PART = 10_000;
/** Stands for every record outside the spool, and numbers the part that is connected with them. No record has this key. */
const OUTSIDE = 0;

/** Each record that shares a block key, with the lowest record that has that key. */
const SHARED_BLOCKS = `
  WITH blocks AS NOT MATERIALIZED (
    FROM spooled_blocks UNION ALL FROM other_blocks
    UNION ALL SELECT ${OUTSIDE}, block FROM block_keys SEMI JOIN spooled_blocks USING (block)
  )
  SELECT record, lowest
  FROM spooled_blocks JOIN (SELECT block, min(record) AS lowest FROM blocks GROUP BY block HAVING count(*) > 1) USING (block)`;

/**
 * The keys of the spooled records that are connected with others, in parts. No set of connected records is divided.
 * Each of `sameEntries` connects a record with a stored one.
 */
async function findParts(
  sql: Sql,
  { changed, spooled }: RecordKeys,
  sameEntries: readonly DuplicateOverride[],
): Promise<number[][]> {
  const [query, ...parameters] = selectSpooled("block_keys", spooled.batches, spooled.keys);
  await sql.run(`CREATE OR REPLACE TEMP TABLE spooled_blocks AS ${query}`, ...parameters);
  await sql.stage("other_blocks", "record INTEGER, block BIGINT", (row) => {
    for (const { record } of changed) for (const key of computeBlockKeys(record)) row(OUTSIDE, blockNumber(key));
  });
  const [records, lowest] = await sql.integers(SHARED_BLOCKS);
  await sql.run("DROP TABLE spooled_blocks");

  const sets = new DisjointSets(spooled.keys[spooled.keys.length - 1] + 1);
  for (const [at, record] of records.entries()) sets.join(record, lowest[at]);
  const paired = new Set(sameEntries.map(({ b }) => b));
  for (const key of spooled.keys) if (paired.has(key)) sets.join(key, OUTSIDE);
  const sharing = new Set(records);
  const connected = spooled.keys.filter((key) => sharing.has(key) || paired.has(key));

  const parts: number[][] = [[], []];
  for (const [root, keys] of groupBy(connected, (key) => sets.root(key))) {
    if (parts[parts.length - 1].length >= RECORDS_IN_A_PART) parts.push([]);
    for (const key of keys) parts[root === OUTSIDE ? OUTSIDE : parts.length - 1].push(key);
  }
  return parts;
}

export class SpooledRecords {
  private constructor(
    private readonly sql: Sql,
    private readonly spooled: RecordKeys["spooled"],
    private readonly parts: number[][],
    /** The keys of the records that share no block key. */
    private readonly single: number[],
  ) {}

  /**
   * Divides the new spooled records, of which `assigned` must have some, into single records and parts. Call it before
   * any paper of the import is stored.
   */
  static async divide(
    sql: Sql,
    assigned: RecordKeys,
    sameEntries: readonly DuplicateOverride[],
  ): Promise<SpooledRecords> {
    const { spooled } = assigned;
    const parts = await findParts(sql, assigned, sameEntries);
    const connected = new Set(parts.flat());
    if (connected.size > 0) {
      await sql.stage("parts", "record INTEGER, part INTEGER", (row) => {
        for (const [part, keys] of parts.entries()) for (const key of keys) row(key, part);
      });
      const [query, ...parameters] = selectSpooled("records", spooled.batches, connected);
      await sql.run(`CREATE OR REPLACE TEMP TABLE connected AS ${query}`, ...parameters);
      // Sorted, so that reading one part skips the others.
      await sql.run("CREATE OR REPLACE TEMP TABLE connected AS FROM connected JOIN parts USING (record) ORDER BY part");
    }
    const single = spooled.keys.filter((key) => !connected.has(key));
    return new SpooledRecords(sql, spooled, parts, single);
  }

  /** By default, the records that are connected with records outside the spool. The caller groups those. */
  async readPart(part = OUTSIDE): Promise<KeyedRecord[]> {
    if (this.parts[part].length === 0) return [];
    const rows = await this.sql.rows<RecordText & { key: number; digest: string }>(
      "SELECT record AS key, digest, body, abstract, cites, refs FROM connected WHERE part = $1 ORDER BY record",
      part,
    );
    return rows.map(({ key, digest, ...text }) => ({ key, digest, record: parseRecord(text) }));
  }

  private async *groupOtherParts(): AsyncGenerator<Regrouping> {
    for (let part = OUTSIDE + 1; part < this.parts.length; part++) yield groupNewRecords(await this.readPart(part));
  }

  /** The number of papers that `storePapers` would store. */
  async countPapers(): Promise<number> {
    let count = this.single.length;
    for await (const { groups } of this.groupOtherParts()) count += groups.length;
    return count;
  }

  /** Stores the papers that have no connection outside the spool, and returns their keys. */
  async storePapers(round: number): Promise<number[]> {
    const { sql, single } = this;
    for (const table of single.length > 0 ? PAPER_TABLES : []) {
      const [query, ...parameters] = selectSpooled(table, this.spooled.batches, single);
      const columns = table === "papers" ? `* REPLACE (${round} AS round)` : "*";
      await sql.insert(table, `SELECT ${columns} FROM (${query})`, ...parameters);
    }
    await sql.insert("members", `SELECT paper, paper FROM papers WHERE ${among("paper", single)} ORDER BY paper`);
    const written = [single];
    for await (const regrouping of this.groupOtherParts())
      written.push((await storeGroups(sql, regrouping, round)).written);
    await sql.run("DROP TABLE IF EXISTS connected");
    return written.flat();
  }
}
