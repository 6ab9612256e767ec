const TEXTS = `'["VARCHAR"]'`;

/** Events as the Python bib2graph spells them. */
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

const LINKS = `
  SELECT citations.paper AS citing, works.paper AS cited, coalesce('W' || openalex, works.id) AS cited_id,
    coalesce(works.doi, papers.doi) AS cited_doi
  FROM citations JOIN works USING (work) LEFT JOIN papers ON papers.paper = works.paper`;

/**
 * One row a paper, for pandas and R. The first 23 columns are those of the Python bib2graph's `corpus.parquet`,
 * except that lists which describe the same things do line up.
 */
export const CORPUS_TABLE = `
  WITH links AS (${LINKS})
  SELECT id, papers.source_id, doi, coalesce(title, '') AS title, year, abstract, venue AS source, language, publisher,
    NULL::VARCHAR[] AS research_areas, is_seed, curation_status, provenance,
    from_json(authors, ${TEXTS}) AS authors_raw, authors_id, authors_affiliations,
    keywords_raw, keywords_id, institutions_raw, institutions_id, references_id, references_doi, cited_by_id,
    pmid, type, cited_by_count, is_retracted, round, stage, reason, decided_by
  FROM papers
  LEFT JOIN (SELECT record AS abstract_record, abstract FROM records) USING (abstract_record)
  LEFT JOIN (SELECT paper, min(body ->> 'publisher') AS publisher FROM records JOIN members USING (record) GROUP BY paper) USING (paper)
  LEFT JOIN (
    SELECT paper, '[' || string_agg(event, ',' ORDER BY happened, decision, event) || ']' AS provenance FROM (${EVENTS}) GROUP BY paper
  ) USING (paper)
  LEFT JOIN (SELECT paper, list(coalesce(orcid, source_id) ORDER BY position) AS authors_id FROM authorships GROUP BY paper) USING (paper)
  LEFT JOIN (
    SELECT paper, list(name ORDER BY position) AS keywords_raw, list(name_key ORDER BY position) AS keywords_id
    FROM keywords GROUP BY paper
  ) USING (paper)
  LEFT JOIN (
    SELECT paper, list(name ORDER BY position) AS institutions_raw, list(source_id ORDER BY position) AS institutions_id,
      list(concat(name, ' (' || country || ')') ORDER BY position) AS authors_affiliations
    FROM affiliations GROUP BY paper
  ) USING (paper)
  LEFT JOIN (
    SELECT citing AS paper, list(cited_id ORDER BY cited_id) AS references_id, list(cited_doi ORDER BY cited_id) AS references_doi
    FROM links GROUP BY citing
  ) USING (paper)
  LEFT JOIN (
    SELECT cited AS paper, list_sort(list(coalesce(source_id, id))) AS cited_by_id
    FROM links JOIN papers ON paper = citing WHERE cited IS NOT NULL GROUP BY cited
  ) USING (paper)
  LEFT JOIN (
    SELECT paper, arg_max_null(reason, decision) AS reason, arg_max_null(actor, decision) AS decided_by
    FROM decisions JOIN members USING (record) GROUP BY paper
  ) USING (paper)
  ORDER BY id`;
