import { compareText } from "../../domain/common/text.js";
import type { PythonCorpus, PythonPaper } from "../../domain/python/corpus.js";
import type { Status } from "../../domain/records/decision.js";
import type { PythonImport } from "../../service/python/ports.js";
import type { RunInfo, SearchResult, StoredSearchResult } from "../../service/search/ports.js";
import type { Sql } from "../database/sql.js";
import { locate } from "../papers/locate.js";
import { refreshArrivals } from "../papers/refresh.js";
import { createDecisionStore } from "../screening/decisions.js";
import { createImportStore } from "../search/import-records.js";

type StoredPaper = { paper: number; status: Status; decided_at: string | null };

/**
 * Each record carries its paper's status, so that an accepted paper is not merged with a rejected one. The status is
 * left out for a paper that the library already has, since the two must merge, and the later decision then stands.
 */
async function toSearchResults(sql: Sql, corpus: PythonCorpus): Promise<SearchResult[]> {
  const names = corpus.papers.flatMap(({ id, record }) => [id, record.openalex ?? ""]);
  const found = await locate(sql, names);
  const inLibrary = new Set(corpus.papers.filter((_, at) => found[2 * at].length + found[2 * at + 1].length > 0));
  return corpus.searches.map(({ search, papers }) => ({
    search,
    records: papers.map((paper, at) => ({
      index: at + 1,
      record: paper.record,
      status: inLibrary.has(paper) ? undefined : paper.status,
    })),
  }));
}

/** Gives the searches their own times and rounds, in place of this command's. */
async function backdate(sql: Sql, { searches }: PythonCorpus, stored: readonly StoredSearchResult[]): Promise<void> {
  for (const [position, { search, repeats }] of stored.entries()) {
    const { at, round } = searches[position];
    if (repeats) continue;
    const update =
      "UPDATE searches SET stored_at = coalesce($2, stored_at), round = coalesce($3, round) WHERE search = $1";
    await sql.run(update, search, at, round);
  }
  await refreshArrivals(sql);
}

/** Returns how many papers go by another id here. */
async function keepIds(sql: Sql, records: Map<PythonPaper, number>): Promise<number> {
  await sql.stage("python_ids", "id VARCHAR, record INTEGER", (row) => {
    for (const [{ id }, record] of records) row(id, record);
  });
  const renamed = `
    SELECT python_ids.id, record FROM python_ids JOIN members USING (record) JOIN papers USING (paper) WHERE papers.id <> python_ids.id`;
  await sql.insert("former_ids", `${renamed} EXCEPT FROM former_ids ORDER BY ALL`);
  return sql.value(`SELECT count(*) FROM (${renamed})`);
}

/** Adds the decisions that are later than the library's. Returns on how many papers a different, later one was kept. */
async function addDecisions(sql: Sql, records: Map<PythonPaper, number>, runInfo: RunInfo): Promise<number> {
  const rows = await sql.rows<StoredPaper & { record: number }>(`
    SELECT record, paper, curation_status AS status, decided_at
    FROM python_ids JOIN members USING (record) JOIN papers USING (paper)
    LEFT JOIN (SELECT paper, max(decided_at) AS decided_at FROM decisions JOIN members USING (record) GROUP BY paper) USING (paper)`);
  const storedPapers = new Map(rows.map((row) => [row.record, row]));
  let overruled = 0;
  const added = [...records].flatMap(([{ decisions, status }, record]) => {
    const stored = storedPapers.get(record) as StoredPaper;
    const later = decisions.filter(
      ({ decided_at = "" }) => stored.decided_at === null || decided_at > stored.decided_at,
    );
    if (decisions.length > 0 && later.length === 0 && stored.status !== status) overruled++;
    return later.map((decision) => ({ ...decision, paper: stored.paper }));
  });
  added.sort((a, b) => compareText(a.decided_at ?? "", b.decided_at ?? ""));
  await createDecisionStore(sql).addDecisions(
    added.map((decision) => ({ ...decision, decided_at: decision.decided_at ?? runInfo.at })),
    runInfo.run,
  );
  return overruled;
}

export const createPythonImport = (sql: Sql): PythonImport => ({
  preview: async (corpus) => createImportStore(sql).preview(await toSearchResults(sql, corpus)),

  async add(corpus, runInfo) {
    const { results, ...report } = await createImportStore(sql).importRecords(
      await toSearchResults(sql, corpus),
      runInfo,
    );
    const records = new Map(
      corpus.searches.flatMap(({ papers }, result) =>
        papers.map((paper, at) => [paper, results[result].records[at]] as const),
      ),
    );
    await backdate(sql, corpus, results);
    const renamed = await keepIds(sql, records);
    return { ...report, renamed, overruled: await addDecisions(sql, records, runInfo) };
  },
});
