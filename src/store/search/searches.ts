// Stores a search and its hits. Repeating a search never counts a work twice.
import { chooseRepeated } from "../../domain/records/search.js";
import type { RunInfo, SearchResult, StoredSearchResult } from "../../service/search/ports.js";
import type { Sql } from "../database/sql.js";
import type { Regrouping } from "../duplicates/regroup.js";
import { listPositions } from "./record-keys.js";

/** Drops from `seen` the records whose paper the search has already found, going by the groups about to be stored. */
async function dropKnownPapers(sql: Sql, search: number, { groups }: Regrouping): Promise<void> {
  await sql.stage("regrouped", "record INTEGER, paper INTEGER", (row) => {
    for (const members of groups) for (const { key } of members) row(key, members[0].key);
  });
  await sql.run(
    `DELETE FROM seen WHERE record IN (
       WITH after AS (FROM regrouped UNION ALL SELECT record, paper FROM members ANTI JOIN regrouped USING (record))
       SELECT record FROM after WHERE paper IN (SELECT paper FROM sightings JOIN after USING (record) WHERE search = $1))`,
    search,
  );
}

async function addSearch(sql: Sql, result: SearchResult, keys: number[], runInfo: RunInfo): Promise<number> {
  const { search } = result;
  const number = await sql.value("SELECT coalesce(max(search), 0) + 1 FROM searches");
  const details = search.details && JSON.stringify(search.details);
  const row = { ...search, search: number, details, round: runInfo.round, stored_at: runInfo.at };
  await sql.run(
    `INSERT INTO searches (${Object.keys(row).join()}) VALUES (${Object.keys(row).map((_, at) => `$${at + 1}`)})`,
    ...Object.values(row),
  );
  await sql.append("sightings", (row) => {
    for (const [at, index] of listPositions(result).entries()) row(number, index, keys[at]);
  });
  return number;
}

/** Adds the works that the search had not found before, and corrects its description. */
async function repeatSearch(
  sql: Sql,
  number: number,
  result: SearchResult,
  keys: number[],
  regrouping: Regrouping,
): Promise<void> {
  const { search } = result;
  await sql.stage("seen", "position INTEGER, record INTEGER", (row) => {
    for (const [at, index] of listPositions(result).entries()) row(index, keys[at]);
  });
  // A work whose record has changed since is still the same hit. In a file, it may have no OpenAlex id to say so.
  if (search.kind === "file") await dropKnownPapers(sql, number, regrouping);
  const added = await sql.insert(
    "sightings",
    `WITH before AS (SELECT record, openalex FROM sightings JOIN records USING (record) WHERE search = $1)
     SELECT $1, position, record FROM seen JOIN records USING (record)
     ANTI JOIN before USING (record) ANTI JOIN before same_work USING (openalex) ORDER BY position`,
    number,
  );
  // Format 1 did not recognise the export of a trial register.
  if (added > 0 || search.details?.is_register) {
    const details = search.details && JSON.stringify(search.details);
    const update = "UPDATE searches SET hits = $2, cap = $3, details = $4 WHERE search = $1";
    await sql.run(update, number, search.hits, search.cap, details);
  }
  if (added > 0 || search.kind === "file") {
    await sql.run(
      `UPDATE searches SET identity = $2, label = coalesce($3, label), searched_on = coalesce($4, searched_on),
         counted_as = coalesce($5, counted_as) WHERE search = $1`,
      number,
      search.identity,
      search.label,
      search.searched_on,
      search.counted_as,
    );
  }
}

/** The stored search that this one repeats. `readBefore` is the search that stored its file under format 1. */
export async function findRepeatedSearch(
  sql: Sql,
  search: SearchResult["search"],
  readBefore: number | undefined,
): Promise<{ search: number; name: string; label: string | null } | undefined> {
  const candidates = await sql.rows<{ search: number; name: string; label: string | null }>(
    "SELECT search, name, label FROM searches WHERE kind = $1 AND identity = $2 OR search = $3 ORDER BY search",
    search.kind,
    search.identity,
    readBefore,
  );
  return chooseRepeated(search, candidates);
}

/** `keys` are those of the result's records. `readBefore` is the search that stored this file under format 1. */
export async function storeSearch(
  sql: Sql,
  result: SearchResult,
  { keys, readBefore }: { keys: number[]; readBefore: number | undefined },
  regrouping: Regrouping,
  runInfo: RunInfo,
): Promise<StoredSearchResult> {
  const earlier = await findRepeatedSearch(sql, result.search, readBefore);
  if (!earlier) return { search: await addSearch(sql, result, keys, runInfo), records: keys };
  await repeatSearch(sql, earlier.search, result, keys, regrouping);
  return { search: earlier.search, repeats: earlier, records: keys };
}
