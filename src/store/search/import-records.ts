// Imports the results of searches: stores their records, groups them into papers and links their references.
import { sumBy } from "../../domain/common/collections.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type {
  CitedWorkChanges,
  DuplicateMatch,
  ImportReport,
  ImportWriter,
  SearchResult,
  StoredSearchResult,
} from "../../service/search/ports.js";
import type { Sql } from "../database/sql.js";
import { listFormerPapers, type Regrouping, regroupForImport } from "../duplicates/regroup.js";
import { storeRegrouping } from "../duplicates/store-regrouping.js";
import { serializeRecord } from "../papers/records.js";
import { linkReferences } from "../references/link.js";
import { storeMerges } from "../references/merged-works.js";
import { listTouchedDecisions } from "./decided-papers.js";
import { findOlderVersions } from "./older-versions.js";
import { previewRecords, storeRecords } from "./record-keys.js";
import { tieSameEntries } from "./same-entries.js";
import { groupFiles } from "./search-groups.js";
import { storeSearch } from "./searches.js";

/** Call it before the regrouping is stored. */
async function describeImport(
  sql: Sql,
  results: readonly SearchResult[],
  regrouping: Regrouping,
): Promise<ImportReport> {
  const { groups } = regrouping;
  const read = sumBy(results, ({ search, records }) => (search.kind === "resolve" ? 0 : records.length));
  const added = groups.filter((members) => members.every(({ was }) => !was)).length;
  const total =
    (await sql.value("SELECT count(*) FROM papers")) - listFormerPapers(groups.flat()).length + groups.length;
  return {
    records_read: read,
    papers_added: added,
    duplicates: Math.max(0, read - added),
    total_papers: total,
    decided_papers: listTouchedDecisions(regrouping),
  };
}

/** Returns whether any description or merge was new. */
async function storeCitedWorkChanges(
  sql: Sql,
  { described = [], merged = [], gone = [] }: CitedWorkChanges,
  run: number,
): Promise<boolean> {
  if (described.length + merged.length + gone.length === 0) return false;
  await sql.stage("described", "openalex BIGINT, body VARCHAR", (row) => {
    for (const record of described) if (record.openalex) row(workNumber(record.openalex), serializeRecord(record).body);
  });
  await sql.run("INSERT INTO gone_works SELECT unnest($1::BIGINT[]) EXCEPT FROM gone_works", gone);
  const descriptions = await sql.run(
    "INSERT INTO descriptions SELECT DISTINCT ON (openalex) *, $1 FROM described ANTI JOIN descriptions USING (openalex)",
    run,
  );
  return descriptions + (await storeMerges(sql, merged)) > 0;
}

export const createImportStore = (sql: Sql): ImportWriter => ({
  async findMatches(records) {
    if (records.length === 0) return [];
    const incoming = { records: records.map((record, index) => ({ index, record })) };
    const { keys, changed } = await previewRecords(sql, [incoming], new Map());
    const newKeys = new Set(changed.map(({ key }) => key));
    const stored = keys[0].filter((key) => !newKeys.has(key));
    const matches = new Map<number, DuplicateMatch>();
    for (const [group, members] of (await regroupForImport(sql, changed, stored)).groups.entries()) {
      const papers = listFormerPapers(members).map(({ id }) => id);
      for (const { key } of members) matches.set(key, { group, papers });
    }
    return keys[0].map((key) => matches.get(key) as DuplicateMatch);
  },

  async preview(results) {
    const older = await findOlderVersions(sql, results);
    const assigned = await previewRecords(sql, results, older.records);
    const ties = await tieSameEntries(sql, results, assigned, older.searches);
    return describeImport(sql, results, await regroupForImport(sql, assigned.changed, [], ties));
  },

  async importRecords(results, runInfo, citedWorks = {}) {
    const older = await findOlderVersions(sql, results);
    const { keys, changed } = await storeRecords(runInfo.run, sql, results, older.records);
    const ties = await tieSameEntries(sql, results, { keys, changed }, older.searches);
    const regrouping = await regroupForImport(sql, changed, [], ties);
    const report = await describeImport(sql, results, regrouping);
    const stored: StoredSearchResult[] = [];
    for (const [at, result] of results.entries()) {
      const known = { keys: keys[at], readBefore: older.searches.get(result) };
      stored.push(await storeSearch(sql, result, known, regrouping, runInfo));
    }
    await groupFiles(
      sql,
      results.flatMap(({ search }, at) => (search.kind === "file" ? { given: search, number: stored[at].search } : [])),
    );
    const changes = await storeRegrouping(sql, regrouping, runInfo);
    await linkReferences(sql, changes, await storeCitedWorkChanges(sql, citedWorks, runInfo.run));
    return { ...report, results: stored };
  },
});
