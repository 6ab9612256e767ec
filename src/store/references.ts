import type { Sql } from "./sql.js";

/** `mentions` are the OpenAlex lists; `held`, the numbers that are papers. */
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

  CREATE OR REPLACE TEMP TABLE spelt_citations (paper INTEGER, cited INTEGER);
  CREATE OR REPLACE TEMP TABLE spelt_works (
    cited INTEGER, id VARCHAR, doi VARCHAR, author VARCHAR, year INTEGER, title VARCHAR, venue VARCHAR
  );
  DELETE FROM reference_matching;`;

/** Where a paper has text references, matching has already chosen what counts of its OpenAlex list. */
const DROP_MATCHED = `
  DELETE FROM mentions WHERE paper IN (SELECT paper FROM spelt_citations);`;

// Only the narrow columns are sorted; the descriptions join afterwards.
const WORKS = `
  CREATE OR REPLACE TEMP TABLE outside AS
  FROM (SELECT openalex FROM mentions UNION SELECT id[2:]::BIGINT FROM spelt_works WHERE id LIKE 'W%') ANTI JOIN held USING (openalex);
  DELETE FROM works;
  INSERT INTO works
  SELECT work, id, paper, openalex, coalesce(described.doi, spelt.doi), coalesce(described.author, spelt.author),
    coalesce(described.year, spelt.year), coalesce(described.title, spelt.title), coalesce(described.venue, spelt.venue)
  FROM (
    SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS work, * FROM (
      SELECT id, paper, source_id[2:]::BIGINT AS openalex FROM papers
      UNION ALL SELECT 'W' || openalex, NULL, openalex FROM outside
      UNION ALL SELECT id, NULL, NULL FROM spelt_works ANTI JOIN papers USING (id) WHERE id NOT LIKE 'W%'
    )
  )
  LEFT JOIN (
    SELECT 'W' || openalex AS id, body ->> 'doi' AS doi, body ->> '$.authors[0].name' AS author,
      (body ->> 'year')::INTEGER AS year, body ->> 'title' AS title, body ->> 'venue' AS venue FROM descriptions
  ) described USING (id)
  LEFT JOIN (FROM spelt_works ANTI JOIN papers USING (id) WHERE id NOT LIKE 'W%') spelt USING (id);
  DROP TABLE outside;`;

const LINKS = `
  CREATE OR REPLACE TEMP TABLE links AS
  SELECT paper, work FROM (
    SELECT paper, work, cited_paper FROM mentions JOIN (
      SELECT openalex, work, paper AS cited_paper FROM works WHERE paper IS NULL
      UNION ALL SELECT held.openalex, work, paper FROM held JOIN (FROM works WHERE paper IS NOT NULL) USING (id)
    ) USING (openalex)
    UNION ALL
    SELECT paper, work, cited_paper FROM spelt_citations
    JOIN (SELECT cited, work, paper AS cited_paper FROM spelt_works JOIN works USING (id)) USING (cited)
  ) WHERE cited_paper IS DISTINCT FROM paper;
  DROP TABLE mentions;
  DELETE FROM citations;`;

/** Sorting all citations at once would take more memory than the rest of an import. */
const PAPERS_AT_ONCE = 16_384;

const COUNTS = `
  DROP TABLE links;
  UPDATE papers SET references_count = counted.works
  FROM (SELECT paper, works FROM papers LEFT JOIN (SELECT paper, count(*) AS works FROM citations GROUP BY paper) USING (paper)) counted
  WHERE papers.paper = counted.paper AND references_count IS DISTINCT FROM counted.works;`;

/** Rebuilds `works` and `citations` from the records, so that they never depend on the order of imports. */
export async function relink(sql: Sql): Promise<void> {
  await sql.run(NUMBERS);
  if ((await sql.value("SELECT count(refs) FROM records")) > 0) {
    await (await import("./references-text.js")).matchTextReferences(sql);
    await sql.run(DROP_MATCHED);
  }
  await sql.run(WORKS);
  await sql.run(LINKS);
  const last = await sql.value("SELECT coalesce(max(paper), 0) FROM papers");
  for (let first = 0; first <= last; first += PAPERS_AT_ONCE) {
    await sql.run(`
      INSERT INTO citations
      SELECT DISTINCT * FROM links WHERE paper >= ${first} AND paper < ${first + PAPERS_AT_ONCE} ORDER BY paper, work`);
  }
  await sql.run(COUNTS);
}
