/*
 * Keeps `works` and `citations` in line with the papers. It links again only the papers that a change bears on: those
 * that were written, and those that cite a work which has become a paper, was merged or is gone. Which works a paper
 * cites does not depend on the order of imports, although the works' numbers do.
 */
import type { Sql } from "../database/sql.js";
import type { PaperChanges } from "../papers/paper-rows.js";

/** `held` gives the paper that each OpenAlex number stands for now. `openalex_papers` still has what it was. */
const FIND_HELD = `
  CREATE OR REPLACE TEMP TABLE held AS
  WITH numbered_papers AS (
    SELECT coalesce(survivor, openalex) AS openalex, min(id) AS id, arg_min(paper, id) AS paper
    FROM records JOIN members USING (record) JOIN (SELECT paper, id FROM papers) USING (paper)
    LEFT JOIN merged_works ON former = openalex WHERE openalex IS NOT NULL GROUP BY 1
  )
  FROM numbered_papers
  UNION ALL
  -- A paper from a file has no OpenAlex number, but the described work with its DOI is that paper.
  SELECT openalex, min(id), min(paper)
  FROM descriptions ANTI JOIN numbered_papers USING (openalex) JOIN papers ON papers.doi = (body ->> 'doi')
  GROUP BY openalex HAVING count(*) = 1;

  CREATE OR REPLACE TEMP TABLE newly_held AS SELECT openalex, paper FROM held ANTI JOIN openalex_papers USING (openalex, paper);
  CREATE OR REPLACE TEMP TABLE once_held AS FROM openalex_papers ANTI JOIN held USING (openalex, paper);
  DELETE FROM openalex_papers WHERE openalex IN (SELECT openalex FROM once_held)`;

const FIND_OUTDATED = `
  CREATE OR REPLACE TEMP TABLE outdated AS
  SELECT work, paper FROM works WHERE paper IN (FROM changed UNION SELECT paper FROM once_held)
  UNION ALL
  SELECT work, paper FROM works
  WHERE paper IS NULL AND openalex IN (SELECT openalex FROM newly_held UNION SELECT former FROM merged_works)`;

/**
 * Fills `relinked` with the papers to link again, and deletes their citations and the works that are out of date.
 * References given as text are matched against each other and against all papers, so any change can bear on any of
 * them. They are all matched again.
 */
const unlink = (hasText: boolean): string => `
  CREATE OR REPLACE TEMP TABLE relinked AS
  FROM changed UNION SELECT paper FROM citations SEMI JOIN outdated USING (work)
  ${hasText ? "UNION SELECT paper FROM records JOIN members USING (record) WHERE refs IS NOT NULL" : ""};
  CREATE OR REPLACE TEMP TABLE once_cited AS SELECT DISTINCT work FROM citations SEMI JOIN relinked USING (paper);
  DELETE FROM citations WHERE paper IN (FROM relinked);
  DELETE FROM works WHERE work IN (SELECT work FROM outdated WHERE paper IS NULL OR paper IN (FROM changed))`;

const selectMentions = (condition: string): string => `
  SELECT paper, unnest(from_json(cites, '["BIGINT"]')) AS openalex FROM records JOIN (FROM citing WHERE ${condition}) USING (record)`;

/**
 * `mentions` holds the OpenAlex reference lists of the papers to link, each work once. Removing repeats is slow, and
 * only a paper with several records or a merged work can have any.
 */
async function readMentions(sql: Sql): Promise<void> {
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE citing AS
    SELECT record, paper, count(*) OVER (PARTITION BY paper) > 1 OR EXISTS (FROM merged_works) AS may_repeat
    FROM members SEMI JOIN relinked USING (paper);
    CREATE OR REPLACE TEMP TABLE mentions (paper INTEGER, openalex BIGINT)`);
  await sql.insert("mentions", selectMentions("NOT may_repeat"));
  await sql.insert(
    "mentions",
    `SELECT DISTINCT paper, coalesce(survivor, openalex)
     FROM (${selectMentions("may_repeat")}) LEFT JOIN merged_works ON former = openalex`,
  );
}

/** What `match-text.ts` fills. */
const TEXT_TABLES = {
  text_citations: "paper INTEGER, cited INTEGER",
  text_works: "cited INTEGER, id VARCHAR, doi VARCHAR, author VARCHAR, year INTEGER, title VARCHAR, venue VARCHAR",
};

const NEXT_WORK = "(SELECT coalesce(max(work) + 1, 0) FROM works)";

/** For each cited OpenAlex number that is no paper, `numbered` gives the work that it has, or `added` a new one. */
const NUMBER_WORKS = `
  CREATE OR REPLACE TEMP TABLE cited_numbers AS
  FROM (SELECT openalex FROM mentions UNION SELECT id[2:]::BIGINT FROM text_works WHERE id LIKE 'W%') ANTI JOIN held USING (openalex);
  CREATE OR REPLACE TEMP TABLE numbered AS
  SELECT work, openalex FROM works SEMI JOIN cited_numbers USING (openalex) WHERE paper IS NULL;
  CREATE OR REPLACE TEMP TABLE added AS
  SELECT (${NEXT_WORK} + row_number() OVER (ORDER BY openalex) - 1)::INTEGER AS work, openalex
  FROM cited_numbers ANTI JOIN numbered USING (openalex);
  DROP TABLE cited_numbers`;

const OTHER_NEW_WORKS = `
  SELECT ${NEXT_WORK} + row_number() OVER (ORDER BY id) - 1 AS work, * FROM (
    SELECT id, paper, source_id[2:]::BIGINT AS openalex FROM papers SEMI JOIN changed USING (paper)
    UNION ALL BY NAME SELECT * EXCLUDE (cited) FROM text_works ANTI JOIN papers USING (id) WHERE id NOT LIKE 'W%'
  )`;

const FIND_HELD_WORKS = `
  CREATE OR REPLACE TEMP TABLE held_works AS
  SELECT held.openalex, work, paper AS cited_paper
  FROM held SEMI JOIN mentions USING (openalex) JOIN (SELECT work, paper FROM works WHERE paper IS NOT NULL) USING (paper)`;

/** Citations of papers are written after the others, so that a search for a paper's citers can skip most of the table. */
const OPENALEX_CITATIONS = [
  "SELECT paper, work FROM mentions JOIN (FROM numbered UNION ALL FROM added) USING (openalex) ORDER BY paper, work",
  "SELECT DISTINCT paper, work FROM mentions JOIN held_works USING (openalex) WHERE cited_paper <> paper ORDER BY paper, work",
];

const TEXT_CITATIONS = `
  SELECT DISTINCT text_citations.paper, work FROM text_citations JOIN text_works USING (cited) JOIN works USING (id)
  WHERE works.paper IS DISTINCT FROM text_citations.paper ORDER BY ALL`;

const DELETE_UNCITED = `
  DELETE FROM works WHERE paper IS NULL
    AND work IN (FROM once_cited EXCEPT SELECT work FROM citations SEMI JOIN once_cited USING (work))`;

const COUNT_REFERENCES = `
  DROP TABLE mentions;
  DROP TABLE added;
  UPDATE papers SET references_count = counted.works
  FROM (
    FROM relinked LEFT JOIN (SELECT paper, count(*) AS works FROM citations SEMI JOIN relinked USING (paper) GROUP BY paper) USING (paper)
  ) counted
  WHERE papers.paper = counted.paper AND references_count IS DISTINCT FROM counted.works`;

/** Gives cited works the author, year and title that OpenAlex has for them. A work's description never changes. */
const LABEL_WORKS = `
  UPDATE works SET doi = body ->> 'doi', author = body ->> '$.authors[0].name', year = (body ->> 'year')::INTEGER,
    title = body ->> 'title', venue = body ->> 'venue'
  FROM descriptions WHERE works.openalex = descriptions.openalex AND paper IS NULL AND coalesce(doi, author, title) IS NULL`;

/** `describesWorks`: the command also stored descriptions or merges of cited works. */
export async function linkReferences(
  sql: Sql,
  { removed, written }: PaperChanges,
  describesWorks = false,
): Promise<void> {
  if (written.length === 0 && !describesWorks) return;
  await sql.stage("changed", "paper INTEGER", (row) => {
    for (const paper of new Set([...removed, ...written])) row(paper);
  });
  await sql.run(FIND_HELD);
  await sql.insert("openalex_papers", "FROM newly_held ORDER BY openalex");
  const hasText = (await sql.value("SELECT count(refs) FROM records")) > 0;
  await sql.run(`${FIND_OUTDATED}; ${unlink(hasText)}; DELETE FROM reference_matching`);
  await readMentions(sql);
  for (const [table, columns] of Object.entries(TEXT_TABLES)) await sql.stage(table, columns, () => {});
  if (hasText) {
    await (await import("./match-text.js")).matchTextReferences(sql);
    // For a paper with text references, matching has already chosen which works of its OpenAlex list count.
    await sql.run(`
      DELETE FROM works WHERE paper IS NULL AND openalex IS NULL;
      DELETE FROM mentions WHERE paper IN (SELECT paper FROM text_citations)`);
  }
  await sql.run(NUMBER_WORKS);
  await sql.insert("works (work, id, openalex)", "SELECT work, 'W' || openalex, openalex FROM added");
  await sql.insert("works BY NAME", OTHER_NEW_WORKS);
  await sql.run(FIND_HELD_WORKS);
  for (const query of OPENALEX_CITATIONS) await sql.insert("citations", query);
  if (hasText) await sql.insert("citations", TEXT_CITATIONS);
  if ((await sql.value("SELECT count(*) FROM once_cited")) > 0) await sql.run(DELETE_UNCITED);
  await sql.run(COUNT_REFERENCES);
  if ((await sql.value("SELECT count(*) FROM descriptions")) > 0) await sql.run(LABEL_WORKS);
}
