// Finds the stored records that incoming ones replace: a record fetched again, or a file that format 1 read less of.
import { groupBy } from "../../domain/common/collections.js";
import { EXPORT_HASH_PREFIX, isSameEntry } from "../../domain/duplicates/same-export.js";
import { workNumber } from "../../domain/records/identifiers.js";
import { indexKey, type SourceRecord } from "../../domain/records/record.js";
import { chooseRepeated } from "../../domain/records/search.js";
import type { SearchResult } from "../../service/search/ports.js";
import type { Sql } from "../database/sql.js";

type StoredVersion = { key: number; digest: string; body: string };

export type OlderVersions = {
  records: Map<SearchResult["records"][number], StoredVersion[]>;
  /** For a file that was imported under format 1, the number of its search. */
  searches: Map<SearchResult, number>;
};

/** A record from a file is never replaced by a fetched one, or the result would depend on which came first. */
const FETCHED = `
  SELECT record FROM sightings JOIN searches USING (search) WHERE kind <> 'file' AND (details ->> 'imported') IS NULL`;

async function findFetchedBefore(sql: Sql, results: readonly SearchResult[], found: OlderVersions): Promise<void> {
  const isFetched = ({ search }: SearchResult): boolean => search.kind !== "file" && !search.details?.imported;
  const fetched = results.filter(isFetched).flatMap(({ records }) => records);
  if (fetched.length === 0) return;
  await sql.stage("fetched", "openalex BIGINT, pmid VARCHAR, doi VARCHAR", (row) => {
    for (const { record } of fetched) row(record.openalex && workNumber(record.openalex), record.pmid, record.doi);
  });
  const sharing = ["openalex", "pmid", "doi"].map((id) => `SELECT record FROM records SEMI JOIN fetched USING (${id})`);
  const rows = await sql.rows<StoredVersion>(`
    SELECT record AS key, digest, body FROM records
    WHERE record IN (FROM (${sharing.join(" UNION ")}) INTERSECT ${FETCHED}) ORDER BY record`);
  const stored = groupBy(rows, ({ body }) => indexKey(JSON.parse(body)));
  stored.delete(undefined);
  for (const incoming of fetched) found.records.set(incoming, stored.get(indexKey(incoming.record)) ?? []);
}

type StoredEntry = StoredVersion & { position: number; isReplaced: boolean };

/** The entries of a stored file by position, if `result` is that file: every one of them is in it, in its place. */
async function matchEntries(
  sql: Sql,
  search: number,
  result: SearchResult,
): Promise<Map<number, StoredEntry> | undefined> {
  const read = new Map<number, SourceRecord>(result.records.map(({ index, record }) => [index, record]));
  const entries = await sql.rows<StoredEntry>(
    `SELECT position, record AS key, digest, body, record IN (SELECT record FROM former_records) AS isReplaced
     FROM sightings JOIN records USING (record) WHERE search = $1`,
    search,
  );
  const isSame = entries.every(({ position, body }) => {
    const record = read.get(position);
    return record && isSameEntry(JSON.parse(body), record);
  });
  return isSame ? new Map(entries.map((entry) => [entry.position, entry])) : undefined;
}

/**
 * Format 1 stored fewer fields, so the hash of a file that it imported cannot be computed again. Such a file is
 * recognised by its size and its entries instead. These are the searches of the right size.
 */
export async function listFormat1Candidates(
  sql: Sql,
  { search }: SearchResult,
): Promise<{ search: number; name: string; label: string | null }[]> {
  if (!search.identity.startsWith(EXPORT_HASH_PREFIX)) return [];
  return sql.rows(
    `SELECT search, name, label FROM searches
     WHERE kind = 'file' AND NOT starts_with(identity, $1) AND hits + (details ->> 'skipped')::INTEGER = $2
       AND (name = $3 OR source = $4 AND (details ->> 'database') = $5) ORDER BY search`,
    EXPORT_HASH_PREFIX,
    Number(search.hits) + Number(search.details?.skipped ?? 0),
    search.name,
    search.source,
    String(search.details?.database),
  );
}

async function findReadBefore(sql: Sql, result: SearchResult, found: OlderVersions): Promise<void> {
  const { search, records } = result;
  const matching = [];
  for (const candidate of await listFormat1Candidates(sql, result)) {
    const entries = await matchEntries(sql, candidate.search, result);
    if (entries) matching.push({ ...candidate, entries });
  }
  const earlier = chooseRepeated(search, matching);
  if (!earlier) return;
  found.searches.set(result, earlier.search);
  // Entries that format 1 read alike are one stored record. Only the first replaces it, and the others are new.
  const taken = new Set([...found.records.values()].flat().map(({ key }) => key));
  for (const incoming of records) {
    const entry = earlier.entries.get(incoming.index);
    if (!entry || entry.isReplaced || taken.has(entry.key)) continue;
    taken.add(entry.key);
    found.records.set(incoming, [entry]);
  }
}

export async function findOlderVersions(sql: Sql, results: readonly SearchResult[]): Promise<OlderVersions> {
  const found: OlderVersions = { records: new Map(), searches: new Map() };
  await findFetchedBefore(sql, results, found);
  for (const result of results) await findReadBefore(sql, result, found);
  return found;
}
