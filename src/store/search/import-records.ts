import { distinct, sumOf } from "../../domain/common/collections.js";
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
import { type Regrouping, regroup } from "../duplicates/regroup.js";
import { writePapers } from "../papers/paper-rows.js";
import { digestOf, type KeyedRecord, type RecordText, recordRow, recordText } from "../papers/records.js";
import { relink } from "../references/link.js";
import { storeMerges } from "../references/merged-works.js";
import { storeSearch } from "./searches.js";

type Keyed = { keys: number[][]; fresh: KeyedRecord[] };

/**
 * Gives each record its key: that of a stored record with the same content, or a new one.
 * `onFresh` sees each new record while its text is at hand, since making that text is slow and keeping it is large.
 */
function keyRecords(
  results: readonly Pick<SearchResult, "records">[],
  known: Map<string, number>,
  onFresh?: (keyed: KeyedRecord, text: RecordText) => void,
): Keyed {
  let last = 0;
  for (const key of known.values()) last = Math.max(last, key);
  const fresh: KeyedRecord[] = [];
  const keyOf = ({ record, status }: SearchResult["records"][number]): number => {
    const text = recordText(record);
    const digest = digestOf(text);
    const stored = known.get(digest);
    if (stored !== undefined) return stored;
    const keyed = { key: ++last, digest, record, status };
    known.set(digest, keyed.key);
    fresh.push(keyed);
    onFresh?.(keyed, text);
    return keyed.key;
  };
  return { keys: results.map(({ records }) => records.map(keyOf)), fresh };
}

async function storedDigests(sql: Sql): Promise<Map<string, number>> {
  const rows = await sql.rows<{ digest: string; record: number }>("SELECT digest, record FROM records");
  return new Map(rows.map(({ digest, record }) => [digest, record]));
}

async function reportOn(sql: Sql, results: readonly SearchResult[], { groups }: Regrouping): Promise<ImportReport> {
  const read = sumOf(results, ({ search, records }) => (search.kind === "resolve" ? 0 : records.length));
  const added = groups.filter((members) => members.every(({ was }) => !was)).length;
  const regrouped = new Set(groups.flat().flatMap(({ was }) => was?.paper ?? [])).size;
  const total = (await sql.value("SELECT count(*) FROM papers")) - regrouped + groups.length;
  return { records_read: read, papers_added: added, duplicates: Math.max(0, read - added), total_papers: total };
}

/** Returns how much of it was news. */
async function storeCitedWorkChanges(
  sql: Sql,
  { described = [], merged = [], gone = [] }: CitedWorkChanges,
  run: number,
): Promise<number> {
  if (described.length + merged.length + gone.length === 0) return 0;
  await sql.stage("described", "openalex BIGINT, body VARCHAR", (row) => {
    for (const record of described) if (record.openalex) row(workNumber(record.openalex), recordText(record).body);
  });
  await sql.run("INSERT INTO gone_works SELECT unnest($1::BIGINT[]) EXCEPT FROM gone_works", gone);
  const descriptions = await sql.run(
    "INSERT INTO descriptions SELECT DISTINCT ON (openalex) *, $1 FROM described ANTI JOIN descriptions USING (openalex)",
    run,
  );
  return descriptions + (await storeMerges(sql, merged));
}

export const createImportStore = (sql: Sql): ImportWriter => ({
  async findMatches(records) {
    if (records.length === 0) return [];
    const { keys, fresh } = keyRecords(
      [{ records: records.map((record, index) => ({ index, record })) }],
      await storedDigests(sql),
    );
    const { groups } = await regroup(
      sql,
      fresh,
      keys[0].filter((key) => key < (fresh[0]?.key ?? Infinity)),
    );
    const homes = new Map<number, DuplicateMatch>();
    for (const [group, members] of groups.entries()) {
      const papers = distinct(members.flatMap(({ was }) => was?.id ?? []));
      for (const { key } of members) homes.set(key, { group, papers });
    }
    return keys[0].map((key) => homes.get(key) as DuplicateMatch);
  },

  async preview(results) {
    const { fresh } = keyRecords(results, await storedDigests(sql));
    return reportOn(sql, results, await regroup(sql, fresh));
  },

  async importRecords(results, runInfo, news = {}) {
    const known = await storedDigests(sql);
    const { keys, fresh } = await sql.append("records", (row) =>
      keyRecords(results, known, (keyed, text) => row(...recordRow(keyed, text))),
    );
    const regrouping = await regroup(sql, fresh);
    const report = await reportOn(sql, results, regrouping);
    const stored: StoredSearchResult[] = [];
    for (const [at, result] of results.entries())
      stored.push(await storeSearch(sql, result, keys[at], regrouping, runInfo));
    const changed = await writePapers(sql, regrouping, runInfo.round);
    if ((await storeCitedWorkChanges(sql, news, runInfo.run)) > 0 || changed) await relink(sql);
    return { ...report, results: stored };
  },
});
