import type { RunInfo, SearchResult, StoredSearchResult } from "../../service/search/ports.js";
import type { Sql } from "../database/sql.js";
import type { Regrouping } from "../duplicates/regroup.js";

/** Drops from `seen` the records whose paper the search has already found, by the groups that are about to be stored. */
async function dropKnownPapers(sql: Sql, search: number, { groups }: Regrouping): Promise<void> {
  await sql.stage("rehomed", "record INTEGER, paper INTEGER", (row) => {
    for (const members of groups) for (const { key } of members) row(key, members[0].key);
  });
  await sql.run(
    `DELETE FROM seen WHERE record IN (
       WITH homes AS (FROM rehomed UNION ALL SELECT record, paper FROM members ANTI JOIN rehomed USING (record))
       SELECT record FROM homes WHERE paper IN (SELECT paper FROM sightings JOIN homes USING (record) WHERE search = $1))`,
    search,
  );
}

/** Stores a search and the sightings of its records. A repeat adds only the works that it had not found before. */
export async function storeSearch(
  sql: Sql,
  { search: given, records }: SearchResult,
  keys: number[],
  regrouping: Regrouping,
  runInfo: RunInfo,
): Promise<StoredSearchResult> {
  const { kind, identity, name, source, label, executed_query, searched_on, hits, cap } = given;
  const details = given.details && JSON.stringify(given.details);
  const earlier = await sql.value<number | undefined>(
    "SELECT search FROM searches WHERE kind = $1 AND identity = $2",
    kind,
    identity,
  );
  const search = earlier ?? (await sql.value<number>("SELECT coalesce(max(search), 0) + 1 FROM searches"));
  if (earlier === undefined) {
    await sql.append("searches", (row) =>
      row(
        search,
        kind,
        identity,
        name,
        source,
        label,
        executed_query,
        searched_on,
        hits,
        cap,
        details,
        runInfo.round,
        runInfo.at,
      ),
    );
    await sql.append("sightings", (row) => {
      for (const [at, { index }] of records.entries()) row(search, index, keys[at]);
    });
    return { search, repeated: false, records: keys };
  }

  await sql.stage("seen", "position INTEGER, record INTEGER", (row) => {
    for (const [at, { index }] of records.entries()) row(index, keys[at]);
  });
  // A work whose record has changed since is still the same hit. In a file, it may have no OpenAlex id to say so.
  if (kind === "file") await dropKnownPapers(sql, search, regrouping);
  const added = await sql.run(
    `INSERT INTO sightings
     WITH before AS (SELECT record, openalex FROM sightings JOIN records USING (record) WHERE search = $1)
     SELECT $1, position, record FROM seen JOIN records USING (record)
     ANTI JOIN before USING (record) ANTI JOIN before same_work USING (openalex) ORDER BY position`,
    search,
  );
  if (added > 0)
    await sql.run(
      "UPDATE searches SET hits = $2, cap = $3, details = $4 WHERE search = $1",
      search,
      hits,
      cap,
      details,
    );
  if (added > 0 || kind === "file") {
    await sql.run(
      "UPDATE searches SET label = coalesce($2, label), searched_on = coalesce($3, searched_on) WHERE search = $1",
      search,
      label,
      searched_on,
    );
  }
  return { search, repeated: true, records: keys };
}
