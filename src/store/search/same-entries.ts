// Pairs the changed entries of a repeated export with the stored ones, so that they join their papers whatever matching says.
import { groupBy } from "../../domain/common/collections.js";
import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import { describeEntry } from "../../domain/duplicates/same-export.js";
import type { SearchResult } from "../../service/search/ports.js";
import type { Sql } from "../database/sql.js";
import type { RecordKeys } from "./record-keys.js";
import { findRepeatedSearch } from "./searches.js";
import { readAllRecords } from "./spool-queries.js";

const SAME_ENTRY = "they are one entry of an export";

/** `readBefore` has the searches that stored these files under format 1. Their entries are paired by position. */
export async function pairSameEntries(
  sql: Sql,
  results: readonly SearchResult[],
  { keys, changed, spooled }: RecordKeys,
  readBefore: ReadonlyMap<SearchResult, number>,
): Promise<DuplicateOverride[]> {
  const lastStored = await sql.value("SELECT coalesce(max(record), 0) FROM members");
  const unpaired = new Set(
    changed
      .map(({ key }) => key)
      .filter((key) => key > lastStored)
      .concat(spooled.keys),
  );
  const sameEntries: DuplicateOverride[] = [];
  for (const [at, result] of results.entries()) {
    const mayChange = result.search.kind === "file" && keys[at].some((key) => unpaired.has(key));
    const earlier = mayChange && (await findRepeatedSearch(sql, result.search, readBefore.get(result)));
    if (!earlier) continue;
    const entries = await sql.rows<{ position: number; key: number; body: string }>(
      "SELECT position, record AS key, body FROM sightings JOIN records USING (record) WHERE search = $1 ORDER BY position DESC",
      earlier.search,
    );
    const byPosition = readBefore.get(result) === earlier.search;
    const stored = groupBy(entries, ({ position, body }) => (byPosition ? position : describeEntry(JSON.parse(body))));
    for (const [index, incoming] of (await readAllRecords(sql, result)).entries()) {
      const entry = stored.get(byPosition ? incoming.index : describeEntry(incoming.record))?.pop();
      const key = keys[at][index];
      if (entry && unpaired.delete(key)) sameEntries.push({ same: true, a: entry.key, b: key, reason: SAME_ENTRY });
    }
  }
  return sameEntries;
}
