// Loads the stored records whose grouping a change can affect, so that an import costs what it adds.
import { computeBlockKeys } from "../../domain/duplicates/blocks.js";
import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import type { Correction } from "../../domain/records/corrections.js";
import type { CurrentDecision } from "../../domain/screening/merged-decision.js";
import { ENTERED_TABLES } from "../database/schema.js";
import { among, type Sql } from "../database/sql.js";
import { readCorrections } from "../papers/corrections.js";
import { type KeyedRecord, parseRecord, type RecordText } from "../papers/records.js";
import { selectCurrentDecisions } from "../screening/current-decisions.js";
import { blockNumber } from "./block-number.js";

/** A paper before it is regrouped. `isProtected`: someone has decided, voted on or otherwise worked on it. */
export type FormerPaper = { paper: number; id: string; isProtected: boolean; decision?: CurrentDecision };

/** A record with its block keys. `was` is absent for a new record. `isChanged`: its content is new to the library. */
export type GroupedRecord = KeyedRecord & {
  keys: string[];
  was?: FormerPaper;
  isChanged: boolean;
  corrections?: Correction[];
};

/** The stored records that may be regrouped, and the overrides among them, oldest first. */
export type Affected = { records: GroupedRecord[]; overrides: DuplicateOverride[] };

const CONNECTED = `
  SELECT record FROM (
    SELECT record FROM block_keys WHERE block IN (SELECT block FROM block_keys SEMI JOIN affected USING (record))
    UNION SELECT record FROM members WHERE paper IN (SELECT paper FROM members SEMI JOIN affected USING (record))
    UNION SELECT b FROM verdicts WHERE a IN (FROM affected)
    UNION SELECT a FROM verdicts WHERE b IN (FROM affected)
  ) ANTI JOIN affected USING (record)`;

const PROTECTED_RECORDS = ENTERED_TABLES.map((table) => `SELECT record FROM ${table}`).join(" UNION ");

/** Reads the records that meet `condition`. `papers` is a table or query of (record, paper, id). */
export async function readAffected(sql: Sql, papers: string, condition: string): Promise<Affected> {
  await sql.run(`CREATE OR REPLACE TEMP TABLE former AS FROM ${papers} WHERE ${condition}`);
  const decisions = await sql.rows<CurrentDecision & { paper: number }>(selectCurrentDecisions("former"));
  const decisionOfPaper = new Map(decisions.map((decision) => [decision.paper, decision]));
  const protectedPapers = new Set(await sql.column(`SELECT paper FROM former WHERE record IN (${PROTECTED_RECORDS})`));
  const formerPapers = new Map<number, FormerPaper>();
  const rows = await sql.rows<RecordText & { key: number; digest: string; paper: number; id: string }>(`
    SELECT record AS key, digest, body, abstract, cites, refs, paper, id
    FROM records JOIN former USING (record) WHERE ${condition} ORDER BY record`);
  const corrections = await readCorrections(sql, condition);
  const records = rows.map(({ key, digest, paper, id, ...text }): GroupedRecord => {
    const record = parseRecord(text);
    const isProtected = protectedPapers.has(paper);
    const was = formerPapers.get(paper) ?? { paper, id, isProtected, decision: decisionOfPaper.get(paper) };
    formerPapers.set(paper, was);
    return {
      key,
      digest,
      record,
      keys: computeBlockKeys(record),
      was,
      isChanged: false,
      corrections: corrections.get(key),
    };
  });
  const overrides = await sql.rows<Omit<DuplicateOverride, "reason"> & { reason: string | null }>(
    "SELECT same, a, b, reason FROM verdicts WHERE a IN (SELECT record FROM former) ORDER BY verdict, a, b",
  );
  return { records, overrides: overrides.map(({ reason, ...pair }) => ({ ...pair, reason: reason ?? undefined })) };
}

/**
 * Every stored record that a block key, a paper or an override connects, directly or through others, with `changed`
 * or with the records `stored`.
 */
export async function findAffected(
  sql: Sql,
  changed: readonly GroupedRecord[],
  stored: readonly number[],
): Promise<Affected> {
  if ((await sql.value("SELECT count(*) FROM members")) === 0) return { records: [], overrides: [] };
  await sql.stage("new_blocks", "block BIGINT", (row) => {
    for (const { keys } of changed) for (const key of keys) row(blockNumber(key));
  });
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE affected AS
    SELECT record FROM block_keys SEMI JOIN new_blocks USING (block) UNION SELECT record FROM members WHERE ${among("record", stored)}`);
  if ((await sql.value("SELECT count(*) FROM affected")) === 0) return { records: [], overrides: [] };
  while ((await sql.insert("affected", CONNECTED)) > 0);
  const keys = await sql.column<number>("FROM affected");
  return readAffected(sql, "(SELECT record, paper, id FROM members JOIN papers USING (paper))", among("record", keys));
}
