import type { Sql } from "./sql.js";

/** `mentions` are the OpenAlex lists; `held`, the numbers that are papers; `numbered`, the id of every number. */
const NUMBERS = `
  CREATE OR REPLACE TEMP TABLE mentions AS
  SELECT paper, coalesce(survivor, cited) AS openalex
  FROM (SELECT paper, unnest(from_json(cites, '["BIGINT"]')) AS cited FROM records JOIN members USING (record))
  LEFT JOIN merged_works ON former = cited;

  CREATE OR REPLACE TEMP TABLE held AS
  SELECT coalesce(survivor, openalex) AS openalex, min(id) AS id
  FROM records JOIN members USING (record) JOIN (SELECT paper, id FROM papers) USING (paper)
  LEFT JOIN merged_works ON former = openalex WHERE openalex IS NOT NULL GROUP BY 1;

  -- A paper from a file has no OpenAlex number, but the described work with its DOI is that paper.
  INSERT INTO held
  SELECT openalex, min(id) FROM descriptions ANTI JOIN held USING (openalex) JOIN papers ON papers.doi = (body ->> 'doi')
  GROUP BY openalex HAVING count(*) = 1;

  CREATE OR REPLACE TEMP TABLE numbered AS
  FROM held UNION ALL
  SELECT openalex, 'W' || openalex FROM (SELECT DISTINCT openalex FROM mentions) ANTI JOIN held USING (openalex);

  CREATE OR REPLACE TEMP TABLE spelt_citations (paper INTEGER, cited INTEGER);
  CREATE OR REPLACE TEMP TABLE spelt_works (
    cited INTEGER, id VARCHAR, doi VARCHAR, author VARCHAR, year INTEGER, title VARCHAR, venue VARCHAR
  );
  DELETE FROM reference_matching;`;

/** Where a paper has text references, matching has already chosen what counts of its OpenAlex list. */
const DROP_MATCHED = `
  DELETE FROM mentions WHERE paper IN (SELECT paper FROM spelt_citations);
  DELETE FROM numbered WHERE id LIKE 'W%' AND openalex NOT IN (SELECT openalex FROM mentions);
  INSERT INTO numbered
  SELECT DISTINCT id[2:]::BIGINT, id FROM spelt_works ANTI JOIN numbered USING (id) WHERE id LIKE 'W%';`;

const LINKS = `
  DELETE FROM works;
  INSERT INTO works
  SELECT row_number() OVER (ORDER BY id) - 1, * FROM (
    SELECT id, paper, source_id[2:]::BIGINT, NULL, NULL, NULL, NULL, NULL FROM papers
    UNION ALL
    SELECT id, NULL, openalex, body ->> 'doi', body ->> '$.authors[0].name', (body ->> 'year')::INTEGER,
      body ->> 'title', body ->> 'venue'
    FROM numbered LEFT JOIN descriptions USING (openalex) WHERE id LIKE 'W%'
    UNION ALL
    SELECT id, NULL, NULL, doi, author, year, title, venue FROM spelt_works ANTI JOIN papers USING (id) WHERE id NOT LIKE 'W%'
  );

  DELETE FROM citations;
  INSERT INTO citations
  SELECT DISTINCT paper, work FROM (
    SELECT paper, work, cited_paper FROM mentions
    JOIN (SELECT numbered.openalex, work, paper AS cited_paper FROM numbered JOIN works USING (id)) USING (openalex)
    UNION ALL
    SELECT paper, work, cited_paper FROM spelt_citations
    JOIN (SELECT cited, work, paper AS cited_paper FROM spelt_works JOIN works USING (id)) USING (cited)
  ) WHERE cited_paper IS DISTINCT FROM paper
  ORDER BY 1, 2;

  UPDATE papers SET references_count = counted.works
  FROM (SELECT paper, nullif(count(work), 0) AS works FROM papers LEFT JOIN citations USING (paper) GROUP BY paper) counted
  WHERE papers.paper = counted.paper AND references_count IS DISTINCT FROM counted.works;`;

/** Rebuilds `works` and `citations` from the records, so that they never depend on the order of imports. */
export async function relink(sql: Sql): Promise<void> {
  await sql.run(NUMBERS);
  if ((await sql.value("SELECT count(refs) FROM records")) > 0) {
    await (await import("./references-text.js")).matchTextReferences(sql);
    await sql.run(DROP_MATCHED);
  }
  await sql.run(LINKS);
}
