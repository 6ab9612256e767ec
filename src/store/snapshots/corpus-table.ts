import { ABSTRACTS } from "../papers/corrections.js";

/** Each paper's imports and decisions, in the JSON form of the Python bib2graph's `provenance` column. */
const EVENTS = `
  SELECT DISTINCT paper, stored_at AS happened, 0 AS decision, json_object(
    'action', CASE kind WHEN 'file' THEN 'seeded' WHEN 'equation' THEN 'fetched' WHEN 'chain' THEN 'fetched' ELSE 'fetched_by_id' END,
    'equation_id', CASE kind WHEN 'equation' THEN coalesce(details ->> 'equation_id', 'eq-' || search) END,
    'chaining_hop', CASE kind WHEN 'chain' THEN coalesce(hop, 1) END,
    'source', coalesce('chaining:' || direction, source), 'fetched_at', stored_at, 'decided_by', NULL, 'decided_at', NULL
  ) AS event
  FROM sightings JOIN searches USING (search) JOIN members USING (record) LEFT JOIN discoveries USING (search, record)
  WHERE kind <> 'resolve'
  UNION ALL
  SELECT DISTINCT paper, decided_at, decision, json_object(
    'action', if(status = 'candidate', 'reset', status), 'equation_id', NULL, 'chaining_hop', NULL,
    'source', source, 'fetched_at', NULL, 'decided_by', actor, 'decided_at', decided_at
  ) FROM decisions JOIN members USING (record)`;

/** For each paper, its rows as one sorted list. `list(… ORDER BY …)` took several times the time and memory. */
const listed = (name: string, fields: string, rows: string): string =>
  `LEFT JOIN (SELECT paper, list_sort(list(struct_pack(${fields}))) AS ${name} FROM ${rows} GROUP BY paper) USING (paper)`;

const CITED = `citations JOIN (
  SELECT work, coalesce('W' || openalex, works.id) AS id, coalesce(works.doi, papers.doi) AS doi FROM works LEFT JOIN papers USING (paper)
) USING (work)`;

const CITING = `(
  SELECT works.paper, coalesce(source_id, papers.id) AS id
  FROM citations JOIN works USING (work) JOIN papers ON papers.paper = citations.paper WHERE works.paper IS NOT NULL
)`;

/**
 * One row a paper, for pandas and R. The first 23 columns are those of the Python bib2graph's `corpus.parquet`,
 * except that related lists, such as authors and their ids, have the same length and order.
 */
export const CORPUS_TABLE = `
  SELECT id, source_id, doi, coalesce(title, '') AS title, year, abstract, venue AS source, language, publisher,
    NULL::VARCHAR[] AS research_areas, is_seed, curation_status,
    to_json([x.event FOR x IN events])::VARCHAR AS provenance,
    [x.name FOR x IN people] AS authors_raw, [coalesce(x.orcid, x.source_id) FOR x IN people] AS authors_id,
    [concat(x.name, ' (' || x.country || ')') FOR x IN places] AS authors_affiliations,
    [x.name FOR x IN terms] AS keywords_raw, [x.name_key FOR x IN terms] AS keywords_id,
    [x.name FOR x IN places] AS institutions_raw, [x.source_id FOR x IN places] AS institutions_id,
    [x.id FOR x IN cited] AS references_id, [x.doi FOR x IN cited] AS references_doi, [x.id FOR x IN citing] AS cited_by_id,
    pmid, type, cited_by_count, is_retracted, round, stage, reason, decided_by
  FROM papers
  LEFT JOIN (SELECT record AS abstract_record, abstract FROM ${ABSTRACTS}) USING (abstract_record)
  LEFT JOIN (SELECT paper, min(body ->> 'publisher') AS publisher FROM records JOIN members USING (record) GROUP BY paper) USING (paper)
  LEFT JOIN (SELECT DISTINCT decision, reason, actor AS decided_by FROM decisions) USING (decision)
  ${listed("events", "happened, decision, event", `(${EVENTS})`)}
  ${listed("people", "position, name, orcid, source_id", "authorships")}
  ${listed("places", "position, name, country, source_id", "affiliations")}
  ${listed("terms", "position, name, name_key", "(FROM keywords WHERE is_listed)")}
  ${listed("cited", "id, doi", CITED)}
  ${listed("citing", "id", CITING)}
  ORDER BY id`;
