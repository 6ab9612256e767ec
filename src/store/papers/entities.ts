/*
 * Queries that give authors, institutions, sources and countries the same id in every paper. Each gives (paper, position, id, name), and may repeat an id in a paper.
 * Identity depends on the whole library, so it is worked out when asked for rather than stored.
 */

/**
 * An author with an OpenAlex id keeps it. Any other takes the id of the author with the same ORCID, or with the same
 * name if no source knows two people of that name. Failing that, the id is the source's, the ORCID or the folded name.
 */
export const AUTHORS = `
  WITH rest AS (SELECT * FROM authorships WHERE NOT coalesce(starts_with(source_id, 'A'), false)),
  by_orcid AS (
    SELECT orcid, min(source_id) AS id FROM authorships WHERE orcid IN (SELECT orcid FROM rest) GROUP BY orcid
  ),
  by_name AS (
    SELECT name_key, coalesce(min(source_id), min(by_orcid.id), min(orcid)) AS id
    FROM authorships LEFT JOIN by_orcid USING (orcid) WHERE name_key IN (SELECT name_key FROM rest) GROUP BY name_key
    HAVING count(DISTINCT source_id) = count(DISTINCT source_id[1]) AND count(DISTINCT orcid) <= 1
  )
  SELECT paper, position, source_id AS id, name FROM authorships WHERE starts_with(source_id, 'A')
  UNION ALL
  SELECT paper, position, coalesce(by_orcid.id, by_name.id, source_id, orcid, name_key), name
  FROM rest LEFT JOIN by_orcid USING (orcid) LEFT JOIN by_name USING (name_key)
  WHERE coalesce(source_id, orcid, name_key) <> ''`;

/** An institution without an id takes that of the only institution with its name, or else its folded name. */
export const INSTITUTIONS = `
  WITH by_name AS (
    SELECT name_key, min(source_id) AS id FROM affiliations
    WHERE name_key IN (SELECT name_key FROM affiliations WHERE source_id IS NULL)
    GROUP BY name_key HAVING count(DISTINCT source_id) = 1
  )
  SELECT paper, position, coalesce(source_id, by_name.id, name_key) AS id, name
  FROM affiliations LEFT JOIN by_name USING (name_key) WHERE coalesce(source_id, name_key) <> ''`;

/** Case is ignored, because Web of Science writes journals in capitals. */
export const SOURCES =
  "SELECT paper, 1 AS position, lower(strip_accents(venue)) AS id, venue AS name FROM papers WHERE venue IS NOT NULL";

export const PAPER_COUNTRIES =
  "SELECT paper, position, country AS id, country AS name FROM affiliations WHERE country IS NOT NULL";

/** For one of the queries above: each id's commonest spelling; among equals the fullest, then the last in byte order. */
export const selectCommonestNames = (entities: string): string => `
  SELECT id, max({uses: uses, size: length(name), name: name}).name AS name
  FROM (SELECT id, name, count(*) AS uses FROM (${entities}) GROUP BY id, name) GROUP BY id`;
