import type { IndexCount, SearchReport } from "../../service/prisma/ports.js";
import type { Sql } from "../database/sql.js";

/**
 * A chain stores no hit for a paper that the library already had, but lists its id in `reached`. Files and lists of ids
 * are no index, and have a null name.
 */
const COUNT = `
  WITH reached AS (SELECT search, unnest(from_json(details -> 'reached', '["VARCHAR"]')) AS id FROM searches WHERE kind = 'chain'),
  ids AS (SELECT id, paper FROM papers UNION ALL SELECT id, paper FROM former_ids JOIN members USING (record) ANTI JOIN papers USING (id)),
  hits AS (SELECT search, paper FROM sightings JOIN members USING (record) UNION ALL SELECT search, paper FROM reached JOIN ids USING (id)),
  found AS (SELECT *, count(*) OVER (PARTITION BY paper) = 1 AS is_alone FROM (SELECT DISTINCT name, paper FROM hits JOIN search_indexes USING (search)))
  SELECT name, count(paper) AS papers, count(paper) FILTER (is_alone) AS found_only_here,
    count(paper) FILTER (is_alone AND curation_status = 'accepted') AS accepted_only_here
  FROM (SELECT DISTINCT name FROM search_indexes WHERE name IS NOT NULL) LEFT JOIN found USING (name) LEFT JOIN papers USING (paper)
  GROUP BY name ORDER BY name`;

export async function countByIndex(sql: Sql, searches: readonly SearchReport[]): Promise<IndexCount[]> {
  const isOfIndex = ({ kind }: SearchReport): boolean => kind === "equation" || kind === "chain";
  if (!searches.some(isOfIndex)) return [];
  await sql.stage("search_indexes", "search INTEGER, name VARCHAR", (row) => {
    for (const one of searches) row(one.search, isOfIndex(one) ? one.source : null);
  });
  return sql.rows<IndexCount>(COUNT);
}
