import { groupBy } from "../../domain/common/collections.js";
import type { OpenAlexId } from "../../domain/records/identifiers.js";
import { INDEX_NAMES } from "../../domain/records/indexes.js";
import type { ChainingWriter, ChainRoundCounts, Origin, Resolvable } from "../../service/chaining/ports.js";
import type { WorkIdentifier } from "../../service/fetching/ports.js";
import { among, type Sql } from "../database/sql.js";

/**
 * The papers whose whole OpenAlex record is stored. An OpenAlex id alone does not show that: OpenAlex's CSV export
 * leaves out the references, and the Python tool's corpus leaves out the authors' ids.
 */
export const RESOLVED = `
  SELECT paper FROM sightings JOIN searches USING (search) JOIN members USING (record)
  JOIN (SELECT record, cites IS NOT NULL AS has_list FROM records WHERE openalex IS NOT NULL) USING (record)
  WHERE (kind <> 'file' OR source LIKE 'openalex-json%' OR has_list) AND (details ->> 'imported') IS NULL`;

/** For each paper to chain from, its OpenAlex ids and the works that it cites. */
async function readOrigins(sql: Sql, keys: readonly number[]): Promise<Origin[]> {
  const chosen = among("members.paper", keys);
  const works = await sql.rows<{ paper: number; id: OpenAlexId; citations: number | null }>(`
    SELECT paper, 'W' || coalesce(survivor, openalex) AS id, max((body ->> 'citedByCount')::INTEGER) AS citations
    FROM records JOIN members USING (record) LEFT JOIN merged_works ON former = openalex
    WHERE ${chosen} AND openalex IS NOT NULL GROUP BY ALL ORDER BY ALL`);
  const references = await sql.rows<WorkIdentifier & { paper: number }>(`
    WITH by_id AS (
      SELECT DISTINCT paper, 'openalex' AS kind, 'W' || coalesce(survivor, cited) AS value
      FROM (SELECT paper, unnest(from_json(cites, '["BIGINT"]')) AS cited FROM records JOIN members USING (record) WHERE ${chosen})
      LEFT JOIN merged_works ON former = cited
    )
    FROM by_id
    UNION ALL
    SELECT DISTINCT citations.paper, 'doi', coalesce(works.doi, papers.doi) AS value
    FROM citations ANTI JOIN by_id USING (paper) JOIN works USING (work) LEFT JOIN papers ON papers.paper = works.paper
    WHERE ${among("citations.paper", keys)} AND value IS NOT NULL
    ORDER BY ALL`);
  const [worksOf, referencesOf] = [groupBy(works, ({ paper }) => paper), groupBy(references, ({ paper }) => paper)];
  const papers = await sql.rows<{ paper: number; id: string } & Pick<Origin, "doi" | "pmid">>(
    `SELECT paper, id, doi, pmid FROM papers WHERE ${among("paper", keys)} ORDER BY id`,
  );
  return papers.map(({ paper, id, doi, pmid }) => ({
    name: id,
    doi,
    pmid,
    works: (worksOf.get(paper) ?? []).map(({ id, citations }) => ({ id, citations: citations ?? undefined })),
    references: referencesOf.get(paper) ?? [],
  }));
}

export const createChainingStore = (sql: Sql): ChainingWriter => ({
  listResolvable: (keys) =>
    sql.rows<Resolvable>(
      `
      WITH resolved AS (
        SELECT paper, 'openalex' AS source FROM (${RESOLVED})
        UNION SELECT paper, source FROM sightings JOIN searches USING (search) JOIN members USING (record)
        WHERE kind <> 'file' AND source IN (SELECT unnest($1::VARCHAR[]))
      )
      SELECT paper AS key, id, title, year, authors ->> 0 AS first_author, doi, pmid, source_id, coalesce(sources, []) AS resolved_by
      FROM papers LEFT JOIN (SELECT paper, list(source) AS sources FROM resolved GROUP BY paper) USING (paper)
      WHERE ${keys ? among("paper", keys) : "true"} ORDER BY id`,
      INDEX_NAMES.filter((index) => index !== "openalex"),
    ),

  origins: (keys) => readOrigins(sql, keys),

  missingIds: async () => new Set(await sql.column<string>("SELECT 'W' || openalex FROM gone_works")),

  async findUnlabelled(most, { works, cited }) {
    await sql.stage("arriving", "openalex BIGINT, is_paper BOOLEAN", (row) => {
      for (const number of works) row(number, true);
      for (const number of cited) row(number, false);
    });
    return sql.column<OpenAlexId>(`
      WITH mentions AS (
        SELECT openalex FROM citations JOIN works USING (work) WHERE works.paper IS NULL AND openalex IS NOT NULL
        UNION ALL
        SELECT coalesce(survivor, openalex) FROM arriving LEFT JOIN merged_works ON former = openalex WHERE NOT is_paper
      ), most_cited AS (
        SELECT openalex FROM mentions ANTI JOIN records USING (openalex) ANTI JOIN (FROM arriving WHERE is_paper) USING (openalex)
        GROUP BY openalex HAVING count(*) > 1 ORDER BY count(*) DESC, openalex ${Number.isFinite(most) ? `LIMIT ${most}` : ""}
      )
      SELECT 'W' || openalex FROM most_cited ANTI JOIN descriptions USING (openalex) ANTI JOIN gone_works USING (openalex)
      ORDER BY openalex`);
  },

  // A paper counts for the search that brought it first, also after a merge. The indexes of one call are one iteration.
  async countRounds() {
    if ((await sql.value("SELECT count(*) FROM searches WHERE kind = 'chain'")) === 0) return [];
    return sql.rows<ChainRoundCounts>(`
      SELECT search, count(*) FILTER ((details ->> 'same_call') IS NULL) OVER (ORDER BY search) AS iteration, searches.round, count(paper) AS new_candidates,
        count(paper) FILTER (curation_status = 'accepted') AS accepted,
        count(paper) FILTER (curation_status = 'candidate') AS undecided,
        cap IS NOT NULL OR coalesce((details ->> 'citers_capped')::INTEGER, 0) > 0 AS capped
      FROM searches
      LEFT JOIN (SELECT paper, min(search) AS search FROM sightings JOIN members USING (record) GROUP BY paper) USING (search)
      LEFT JOIN papers USING (paper)
      WHERE kind = 'chain' GROUP BY search, searches.round, cap, details ORDER BY search`);
  },

  async addDiscoveries(search, discoveries) {
    await sql.stage("discovered", "record INTEGER, origin INTEGER, direction VARCHAR, hop INTEGER", (row) => {
      for (const { record, origin, direction, hop } of discoveries) row(record, origin, direction, hop);
    });
    await sql.insert("discoveries", "SELECT $1, * FROM discovered EXCEPT FROM discoveries ORDER BY ALL", search);
  },
});
