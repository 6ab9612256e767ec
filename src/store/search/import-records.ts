// Imports the results of searches: stores their records, groups them into papers and links their references.
import { sumBy } from "../../domain/common/collections.js";
import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type {
  CitedWorkChanges,
  DuplicateMatch,
  ImportReport,
  ImportWriter,
  SearchResult,
  StoredSearchResult,
} from "../../service/search/ports.js";
import { limitMemoryForImport } from "../database/memory.js";
import type { Sql } from "../database/sql.js";
import { listFormerPapers, type Regrouping, regroupForImport } from "../duplicates/regroup.js";
import { storeRegrouping } from "../duplicates/store-regrouping.js";
import { serializeRecord } from "../papers/records.js";
import { linkReferences } from "../references/link.js";
import { storeMerges } from "../references/merged-works.js";
import { listTouchedDecisions } from "./decided-papers.js";
import { findOlderVersions, listFormat1Candidates, type OlderVersions } from "./older-versions.js";
import { previewRecords, storeRecords } from "./record-keys.js";
import { pairSameEntries } from "./same-entries.js";
import { groupFiles } from "./search-groups.js";
import { storeSearch } from "./searches.js";
import { readAllRecords } from "./spool-queries.js";
import { SpooledRecords } from "./spooled-records.js";

/** Brings a file's spooled records into memory if they must be compared with what format 1 read of that file. */
async function unspoolIfReadBefore(sql: Sql, results: readonly SearchResult[]): Promise<SearchResult[]> {
  const usable: SearchResult[] = [];
  for (const result of results) {
    const isCompared = result.spooled?.length && (await listFormat1Candidates(sql, result)).length > 0;
    usable.push(isCompared ? { ...result, records: await readAllRecords(sql, result), spooled: [] } : result);
  }
  return usable;
}

async function limitMemoryIfLarge(sql: Sql, results: readonly SearchResult[]): Promise<void> {
  const spooled = sumBy(
    results.flatMap((result) => result.spooled ?? []),
    ({ digests }) => digests.length,
  );
  if (spooled > 0) await limitMemoryForImport(sql, spooled + (await sql.value("SELECT count(*) FROM records")));
}

/** What an import will do. `regrouping` leaves out the papers that `spooled` stores. */
type ImportPlan = {
  results: SearchResult[];
  keys: number[][];
  readBefore: OlderVersions["searches"];
  sameEntries: DuplicateOverride[];
  regrouping: Regrouping;
  spooled?: SpooledRecords;
  papersBefore: number;
};

async function planImport(
  sql: Sql,
  given: readonly SearchResult[],
  assignKeys: typeof previewRecords,
): Promise<ImportPlan> {
  await limitMemoryIfLarge(sql, given);
  const results = await unspoolIfReadBefore(sql, given);
  const older = await findOlderVersions(sql, results);
  const assigned = await assignKeys(sql, results, older.records);
  const sameEntries = await pairSameEntries(sql, results, assigned, older.searches);
  const spooled =
    assigned.spooled.keys.length > 0 ? await SpooledRecords.divide(sql, assigned, sameEntries) : undefined;
  const changed = assigned.changed.concat((await spooled?.readPart()) ?? []);
  return {
    results,
    keys: assigned.keys,
    readBefore: older.searches,
    sameEntries,
    regrouping: await regroupForImport(sql, changed, [], sameEntries),
    spooled,
    papersBefore: await sql.value("SELECT count(*) FROM papers"),
  };
}

function describeImport(
  { results, keys, sameEntries, regrouping, papersBefore }: ImportPlan,
  spooledPapers: number,
): ImportReport {
  const { groups } = regrouping;
  const read = sumBy(results.entries(), ([at, { search }]) => (search.kind === "resolve" ? 0 : keys[at].length));
  const added = groups.filter((members) => members.every(({ was }) => !was)).length + spooledPapers;
  return {
    records_read: read,
    papers_added: added,
    duplicates: Math.max(0, read - added),
    total_papers: papersBefore - listFormerPapers(groups.flat()).length + groups.length + spooledPapers,
    decided_papers: listTouchedDecisions(regrouping, sameEntries),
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
  await sql.insert("gone_works", "SELECT unnest($1::BIGINT[]) EXCEPT FROM gone_works", gone);
  const descriptions = await sql.insert(
    "descriptions",
    "SELECT DISTINCT ON (openalex) *, $1 FROM described ANTI JOIN descriptions USING (openalex)",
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
    const plan = await planImport(sql, results, previewRecords);
    return describeImport(plan, (await plan.spooled?.countPapers()) ?? 0);
  },

  async importRecords(given, runInfo, citedWorks = {}) {
    const plan = await planImport(sql, given, (...args) => storeRecords(runInfo.run, ...args));
    const { results, keys, readBefore, regrouping } = plan;
    const spooledPapers = (await plan.spooled?.storePapers(runInfo.round)) ?? [];
    const report = describeImport(plan, spooledPapers.length);
    const stored: StoredSearchResult[] = [];
    for (const [at, result] of results.entries()) {
      const known = { keys: keys[at], readBefore: readBefore.get(result) };
      stored.push(await storeSearch(sql, result, known, regrouping, runInfo));
    }
    await groupFiles(
      sql,
      results.flatMap(({ search }, at) => (search.kind === "file" ? { given: search, number: stored[at].search } : [])),
    );
    const { removed, written } = await storeRegrouping(sql, regrouping, runInfo);
    const changes = { removed, written: written.concat(spooledPapers) };
    await linkReferences(sql, changes, await storeCitedWorkChanges(sql, citedWorks, runInfo.run));
    return { ...report, results: stored };
  },
});
