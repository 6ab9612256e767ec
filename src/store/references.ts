import type { Sql } from "./sql.js";

/** Rebuilds `works` and `citations` from the records, so that they never depend on the order of imports. */
export async function relink(sql: Sql): Promise<void> {
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE mentions AS
    SELECT paper, coalesce(survivor, cited) AS openalex
    FROM (SELECT paper, unnest(from_json(cites, '["BIGINT"]')) AS cited FROM records JOIN members USING (record))
    LEFT JOIN merged_works ON former = cited;

    CREATE OR REPLACE TEMP TABLE held AS
    SELECT coalesce(survivor, openalex) AS openalex, arg_min(paper, id) AS paper
    FROM records JOIN members USING (record) JOIN (SELECT paper, id FROM papers) USING (paper)
    LEFT JOIN merged_works ON former = openalex WHERE openalex IS NOT NULL GROUP BY 1;

    DELETE FROM works;
    INSERT INTO works
    SELECT row_number() OVER (ORDER BY id) - 1, * FROM (
      SELECT id, paper, source_id[2:]::BIGINT, NULL, NULL, NULL, NULL, NULL FROM papers
      UNION ALL
      SELECT 'W' || openalex, NULL, openalex, body ->> 'doi', body ->> '$.authors[0].name', (body ->> 'year')::INTEGER,
        body ->> 'title', body ->> 'venue'
      FROM (SELECT DISTINCT openalex FROM mentions) ANTI JOIN held USING (openalex) LEFT JOIN descriptions USING (openalex)
    );

    DELETE FROM citations;
    INSERT INTO citations
    SELECT DISTINCT mentions.paper, work FROM mentions JOIN (
      SELECT openalex, work, NULL AS cited FROM works WHERE paper IS NULL
      UNION ALL SELECT held.openalex, work, paper FROM held JOIN works USING (paper)
    ) USING (openalex)
    WHERE cited IS DISTINCT FROM mentions.paper
    ORDER BY 1, 2;

    UPDATE papers SET references_count = counted.works
    FROM (SELECT paper, nullif(count(work), 0) AS works FROM papers LEFT JOIN citations USING (paper) GROUP BY paper) counted
    WHERE papers.paper = counted.paper AND references_count IS DISTINCT FROM counted.works;`);
}
