import type { Sql } from "../database/sql.js";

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

/** Sorts an OpenAlex number as its digits would sort as text, which for millions of works is far cheaper than text. */
const AS_TEXT = "openalex * (10 ** (15 - length(openalex::VARCHAR)))::BIGINT, openalex";

// An id that begins with `W` sorts before every other kind, so those works are numbered first.
const WORKS = `
  CREATE OR REPLACE TEMP TABLE numbered AS
  SELECT (row_number() OVER (ORDER BY ${AS_TEXT}) - 1)::INTEGER AS work, openalex
  FROM (SELECT openalex FROM mentions UNION SELECT id[2:]::BIGINT FROM spelt_works WHERE id LIKE 'W%')
  ANTI JOIN held USING (openalex);

  DELETE FROM citations;
  DELETE FROM works;
  INSERT INTO works
  SELECT work, 'W' || openalex, NULL, openalex, doi, author, year, title, venue FROM numbered LEFT JOIN (
    SELECT openalex, body ->> 'doi' AS doi, body ->> '$.authors[0].name' AS author,
      (body ->> 'year')::INTEGER AS year, body ->> 'title' AS title, body ->> 'venue' AS venue FROM descriptions
  ) USING (openalex);
  INSERT INTO works BY NAME
  SELECT (SELECT count(*) FROM numbered) + row_number() OVER (ORDER BY id) - 1 AS work, * FROM (
    SELECT id, paper, source_id[2:]::BIGINT AS openalex FROM papers
    UNION ALL BY NAME SELECT * EXCLUDE (cited) FROM spelt_works ANTI JOIN papers USING (id) WHERE id NOT LIKE 'W%'
  );`;

const TARGETS = `
  CREATE OR REPLACE TEMP TABLE held_works AS
  SELECT held.openalex, work, paper AS cited_paper FROM held JOIN (FROM works WHERE paper IS NOT NULL) USING (id);
  CREATE OR REPLACE TEMP TABLE spelt_targets AS
  SELECT cited, work, paper AS cited_paper FROM spelt_works JOIN works USING (id);`;

/** Citations of papers come after the rest, so that looking for a paper's citers skips most blocks. */
const LINKS = [
  { from: "mentions", to: "(SELECT *, NULL AS cited_paper FROM numbered) USING (openalex)" },
  { from: "mentions", to: "held_works USING (openalex)" },
  { from: "spelt_citations", to: "spelt_targets USING (cited)" },
];

/** Joining and sorting all citations at once would take more memory than the rest of an import. */
const PAPERS_AT_ONCE = 16_384;

async function link(sql: Sql, { from, to }: (typeof LINKS)[number]): Promise<void> {
  const last = await sql.value(`SELECT coalesce(max(paper), -1) FROM ${from}`);
  for (let first = 0; first <= last; first += PAPERS_AT_ONCE) {
    await sql.run(`
      INSERT INTO citations SELECT DISTINCT paper, work FROM ${from} JOIN ${to}
      WHERE paper BETWEEN ${first} AND ${first + PAPERS_AT_ONCE - 1} AND cited_paper IS DISTINCT FROM paper
      ORDER BY paper, work`);
  }
}

const COUNTS = `
  DROP TABLE mentions;
  DROP TABLE numbered;
  UPDATE papers SET references_count = counted.works
  FROM (SELECT paper, works FROM papers LEFT JOIN (SELECT paper, count(*) AS works FROM citations GROUP BY paper) USING (paper)) counted
  WHERE papers.paper = counted.paper AND references_count IS DISTINCT FROM counted.works;`;

/** Rebuilds `works` and `citations` from the records, so that they never depend on the order of imports. */
export async function relink(sql: Sql): Promise<void> {
  await sql.run(NUMBERS);
  if ((await sql.value("SELECT count(refs) FROM records")) > 0) {
    await (await import("./match-text.js")).matchTextReferences(sql);
    await sql.run(DROP_MATCHED);
  }
  await sql.run(WORKS + TARGETS);
  for (const links of LINKS) await link(sql, links);
  await sql.run(COUNTS);
}
