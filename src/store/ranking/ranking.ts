import type { RankingReader } from "../../service/ranking/ports.js";
import type { Sql } from "../database/sql.js";
import { IS_AUTOMATIC } from "../screening/conditions.js";

/** The rejections that say nothing about a paper's subject. */
const UNREAD_REJECTIONS = `
  SELECT decision FROM decisions WHERE ${IS_AUTOMATIC} OR stage = 'retrieval'`;

async function readTerms(sql: Sql, column: "terms" | "pairs", keys: Int32Array): Promise<Uint32Array[]> {
  // Sorting the blobs in SQL would copy them all once more.
  const byKey = await sql.wordLists(`SELECT paper, ${column} FROM paper_terms`);
  return Array.from(keys, (key) => byKey[key] ?? new Uint32Array());
}

/** Reads the papers' terms, decisions and citations as typed arrays, for computing relevance. */
export const createRankingReader = (sql: Sql): RankingReader => ({
  async readRankingData() {
    const [keys, works, isDecided, isAccepted, isJudgedIrrelevant, isSeed, isReview] = await sql.integers(`
      SELECT paper, work, (curation_status <> 'candidate')::INTEGER, (curation_status = 'accepted')::INTEGER,
        (curation_status = 'rejected' AND coalesce(decision, -1) NOT IN (${UNREAD_REJECTIONS}))::INTEGER,
        is_seed::INTEGER, (type IS NOT DISTINCT FROM 'review')::INTEGER
      FROM papers JOIN works USING (paper) ORDER BY papers.id`);
    const [citing, cited] = await sql.integers("SELECT paper, work FROM citations");
    const terms = await readTerms(sql, "terms", keys);
    const workCount = await sql.value("SELECT coalesce(max(work) + 1, 0) FROM works");
    return {
      keys,
      works,
      isDecided,
      isAccepted,
      isJudgedIrrelevant,
      isSeed,
      isReview,
      terms,
      workCount,
      citing,
      cited,
    };
  },

  readWordPairs: (keys) => readTerms(sql, "pairs", keys),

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
