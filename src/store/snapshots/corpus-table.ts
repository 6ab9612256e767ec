// Computes a snapshot's corpus.parquet: one row a paper, for pandas and R.
import { withSettings } from "../database/memory.js";
import { runInParallel, type Task } from "../database/parallel.js";
import type { Sql } from "../database/sql.js";
import { ABSTRACTS } from "../papers/corrections.js";

/** DuckDB cannot move half-built lists to disk, so it gathers those of this many paper keys at a time. */
const KEYS_AT_ONCE = 12_500;

/** The rows of `table` that belong to the papers with keys from `$1` to `$2`. */
const inRange = (table: string): string => `(FROM ${table} WHERE paper BETWEEN $1 AND $2)`;

/** Each paper's imports and decisions, in the JSON form of the Python bib2graph's `provenance` column. */
const EVENTS = `(
  SELECT DISTINCT paper, stored_at AS happened, 0 AS decision, json_object(
    'action', CASE kind WHEN 'file' THEN 'seeded' WHEN 'equation' THEN 'fetched' WHEN 'chain' THEN 'fetched' ELSE 'fetched_by_id' END,
    'equation_id', CASE kind WHEN 'equation' THEN coalesce(details ->> 'equation_id', 'eq-' || search) END,
    'chaining_hop', CASE kind WHEN 'chain' THEN coalesce(hop, 1) END,
    'source', coalesce('chaining:' || direction, source), 'fetched_at', stored_at, 'decided_by', NULL, 'decided_at', NULL
  ) AS event
  FROM sightings JOIN searches USING (search) JOIN ${inRange("members")} USING (record) LEFT JOIN discoveries USING (search, record)
  WHERE kind <> 'resolve'
  UNION ALL
  SELECT DISTINCT paper, decided_at, decision, json_object(
    'action', if(status = 'candidate', 'reset', status), 'equation_id', NULL, 'chaining_hop', NULL,
    'source', source, 'fetched_at', NULL, 'decided_by', actor, 'decided_at', decided_at
  ) FROM decisions JOIN ${inRange("members")} USING (record))`;

/** For each paper, its rows as one sorted list. `list(… ORDER BY …)` takes several times the time and memory. */
const listed = (name: string, value: string, rows: string): string =>
  `LEFT JOIN (SELECT paper, list_sort(list(${value})) AS ${name} FROM ${rows} GROUP BY paper) USING (paper)`;

/**
 * The joins of the largest tables, which are made once for all ranges of papers. A cited work is its id and any DOI as one text,
 * which DuckDB sorts much faster than a pair. The tab between them sorts before any character of an id.
 */
const JOINS = [
  `CREATE TABLE scratch.cited_works AS
  SELECT paper, cited FROM citations JOIN (
    SELECT work, concat(coalesce('W' || openalex, works.id), chr(9) || coalesce(works.doi, papers.doi)) AS cited
    FROM works LEFT JOIN papers USING (paper)
  ) USING (work)`,
  `CREATE TABLE scratch.citing_papers AS
  SELECT works.paper, coalesce(source_id, papers.id) AS id
  FROM citations JOIN works USING (work) JOIN papers ON papers.paper = citations.paper WHERE works.paper IS NOT NULL
  ORDER BY works.paper`,
  `CREATE TABLE scratch.publishers AS
  SELECT paper, min(body ->> 'publisher') AS publisher FROM records JOIN members USING (record)
  WHERE contains(body, '"publisher":') GROUP BY paper ORDER BY paper`,
];

/**
 * The first 23 columns are those of the Python bib2graph's `corpus.parquet`, except that related lists, such as
 * authors and their ids, have the same length and order.
 */
const CORPUS_ROWS = `
  SELECT id, source_id, doi, coalesce(title, '') AS title, year, abstract, venue AS source, language, publisher,
    NULL::VARCHAR[] AS research_areas, is_seed, curation_status,
    to_json([x.event FOR x IN events])::VARCHAR AS provenance,
    [x.name FOR x IN people] AS authors_raw, [x.id FOR x IN people] AS authors_id,
    [concat(x.name, ' (' || x.country || ')') FOR x IN places] AS authors_affiliations,
    [x.name FOR x IN terms] AS keywords_raw, [x.name_key FOR x IN terms] AS keywords_id,
    [x.name FOR x IN places] AS institutions_raw, [x.source_id FOR x IN places] AS institutions_id,
    [if(contains(x, chr(9)), x[:strpos(x, chr(9)) - 1], x) FOR x IN cited] AS references_id,
    [if(contains(x, chr(9)), x[strpos(x, chr(9)) + 1:], NULL) FOR x IN cited] AS references_doi,
    citing AS cited_by_id, pmid, type, cited_by_count, is_retracted, round, stage, reason, decided_by
  FROM ${inRange("papers")}
  LEFT JOIN (SELECT record AS abstract_record, abstract FROM ${ABSTRACTS}) USING (abstract_record)
  LEFT JOIN ${inRange("scratch.publishers")} USING (paper)
  LEFT JOIN (SELECT DISTINCT decision, reason, actor AS decided_by FROM decisions) USING (decision)
  ${listed("events", "struct_pack(happened, decision, event)", EVENTS)}
  ${listed("people", "struct_pack(position, name, id := coalesce(orcid, source_id))", inRange("authorships"))}
  ${listed("places", "struct_pack(position, name, country, source_id)", inRange("affiliations"))}
  ${listed("terms", "struct_pack(position, name, name_key)", `${inRange("keywords")} WHERE is_listed`)}
  ${listed("cited", "cited", inRange("scratch.cited_works"))}
  ${listed("citing", "id", inRange("scratch.citing_papers"))}`;

/** A checkpoint would compress the tables in memory, which takes as long as computing them. */
const NO_CHECKPOINT = { checkpoint_threshold: "1TB" };

async function fillCorpusTable(sql: Sql, meanwhile: Task): Promise<void> {
  const toTask =
    (statement: string, ...range: number[]): Task =>
    (connection) =>
      connection.run(statement, ...range);
  await runInParallel(sql, [...JOINS.map((statement) => toTask(statement)), meanwhile]);
  await sql.run(`CREATE TABLE scratch.corpus AS ${CORPUS_ROWS} LIMIT 0`, 0, 0);
  // Each range has a paper, so these need not pay for the check of `Sql.insert`.
  const ranges = await sql.rows<{ first: number; last: number }>(
    `SELECT min(paper) AS first, max(paper) AS last FROM papers GROUP BY paper // ${KEYS_AT_ONCE} ORDER BY first`,
  );
  await runInParallel(
    sql,
    ranges.map(({ first, last }) => toTask(`INSERT INTO scratch.corpus ${CORPUS_ROWS}`, first, last)),
  );
  await sql.run("DROP TABLE scratch.cited_works; DROP TABLE scratch.citing_papers; DROP TABLE scratch.publishers");
}

/**
 * Computes the rows, and gives `use` a query that reads them on any connection. `meanwhile` runs beside the longest
 * join, which would leave a core idle.
 */
export async function withCorpusTable(sql: Sql, meanwhile: Task, use: (query: string) => Promise<void>): Promise<void> {
  // Unlike temporary tables, those of an attached database are shared by all connections.
  await sql.run("ATTACH ':memory:' AS scratch");
  try {
    await withSettings(sql, NO_CHECKPOINT, () => fillCorpusTable(sql, meanwhile));
    await use("FROM scratch.corpus ORDER BY id");
  } finally {
    await sql.run("DETACH scratch");
  }
}
