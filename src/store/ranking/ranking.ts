import { PackedLists } from "../../domain/common/packed-lists.js";
import { indexKeys } from "../../domain/common/sparse-rows.js";
import type { RankingReader } from "../../service/ranking/ports.js";
import type { Sql } from "../database/sql.js";
import { IS_AUTOMATIC } from "../screening/conditions.js";

/** The rejections that say nothing about a paper's subject. */
const UNREAD_REJECTIONS = `
  SELECT decision FROM decisions WHERE ${IS_AUTOMATIC} OR stage = 'retrieval'`;

/** A paper's key, and then whether it is decided, accepted, judged irrelevant, a seed and a review. */
const FLAGS = `
  SELECT paper, (curation_status <> 'candidate')::INTEGER, (curation_status = 'accepted')::INTEGER,
    (curation_status = 'rejected' AND coalesce(decision, -1) NOT IN (${UNREAD_REJECTIONS}))::INTEGER,
    is_seed::INTEGER, (type IS NOT DISTINCT FROM 'review')::INTEGER
  FROM papers`;

/** For a query whose first column is a paper's key: the other columns, each with a paper's value at its index. */
async function readByPaper(sql: Sql, query: string, indexes: Int32Array, size: number): Promise<Int32Array[]> {
  const [keys, ...columns] = await sql.integers(query);
  return columns.map((values) => {
    const ordered = new Int32Array(size);
    for (let row = 0; row < keys.length; row++) ordered[indexes[keys[row]]] = values[row];
    return ordered;
  });
}

async function readTerms(sql: Sql, column: "terms" | "pairs", keys: Int32Array): Promise<PackedLists> {
  const indexes = indexKeys(keys);
  const lists = new PackedLists(keys.length);
  // Sorting the blobs in SQL would copy them all once more.
  await sql.readIntegerLists(`SELECT paper, ${column} FROM paper_terms`, (key, terms, start, end) => {
    if (indexes[key] >= 0) lists.set(indexes[key], terms, start, end);
  });
  return lists;
}

/** Reads the papers' terms, decisions and citations as typed arrays, for computing relevance. */
export const createRankingReader = (sql: Sql): RankingReader => ({
  async readPapers() {
    // Sorting the keys alone, and putting the other columns in their order, takes half the time of sorting whole rows.
    const [keys] = await sql.integers("SELECT paper FROM papers ORDER BY id");
    const indexes = indexKeys(keys);
    const [works] = await readByPaper(sql, "SELECT paper, work FROM works WHERE paper >= 0", indexes, keys.length);
    const [isDecided, isAccepted, isJudgedIrrelevant, isSeed, isReview] = await readByPaper(
      sql,
      FLAGS,
      indexes,
      keys.length,
    );
    return { keys, works, isDecided, isAccepted, isJudgedIrrelevant, isSeed, isReview };
  },

  async readCitations() {
    const workCount = await sql.value("SELECT coalesce(max(work) + 1, 0) FROM works");
    const [citing, cited] = await sql.integers("SELECT paper, work FROM citations");
    return { workCount, citing, cited };
  },

  readTerms: (kind, keys) => readTerms(sql, kind, keys),

  async findWorkNumbers(openalex) {
    await sql.stage("asked", "asked BIGINT", (row) => {
      for (const number of openalex) row(number);
    });
    const rows = await sql.rows<{ asked: number; work: number }>(`
      SELECT asked, min(work) AS work
      FROM (SELECT asked, coalesce(survivor, asked) AS openalex FROM asked LEFT JOIN merged_works ON former = asked)
      JOIN (
        SELECT openalex, work FROM works WHERE paper IS NULL
        UNION ALL
        SELECT coalesce(survivor, records.openalex), work
        FROM records JOIN members USING (record) JOIN works USING (paper) LEFT JOIN merged_works ON former = records.openalex
      ) USING (openalex) GROUP BY asked`);
    return new Map(rows.map(({ asked, work }) => [asked, work]));
  },
});
