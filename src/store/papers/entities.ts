/*
 * Queries that give authors, institutions, sources and countries the same id in every paper. Each gives (paper, position, id, name), and may repeat an id in a paper.
 * Identity depends on the whole library, so it is worked out when asked for rather than stored.
 */

/** Needs the temporary table that `joinAuthors` makes. */
export const AUTHORS = `
  SELECT paper, position, coalesce(joined_authors.id, source_id, orcid, name_key) AS id, name
  FROM authorships LEFT JOIN joined_authors USING (paper, position)`;

/**
 * An institution has its source's id, or the id that its ROR id has elsewhere. One with neither takes the id of the only
 * institution with its name and no other country, or else the key of its name. A public body's name can recur in another
 * country (Northeastern University), so the country is then added to the key. A company's branches stay one.
 */
export const INSTITUTIONS = `
  WITH by_ror AS (SELECT ror, min(source_id) AS id FROM affiliations WHERE ror IS NOT NULL GROUP BY ror),
  listed AS MATERIALIZED (
    SELECT paper, position, name, name_key, country, coalesce(by_ror.id, source_id, 'ror:' || ror) AS id
    FROM affiliations LEFT JOIN by_ror USING (ror)
  ),
  namesakes AS MATERIALIZED (
    SELECT DISTINCT name_key, country, id FROM listed WHERE name_key IN (SELECT name_key FROM listed WHERE id IS NULL)
  ),
  by_name AS (
    SELECT name_key, CASE WHEN count(DISTINCT id) = 1 THEN min(id) END AS id,
      count(DISTINCT country) > 1 AND regexp_matches(name_key, '\\b(univ|coll|hosp|natl|minist|acad|museum)\\b') AS is_recurring
    FROM namesakes GROUP BY name_key
  ),
  by_country AS (
    SELECT name_key, country, min(id) AS id FROM namesakes GROUP BY name_key, country HAVING count(DISTINCT id) = 1
  )
  SELECT paper, position, coalesce(listed.id, by_country.id,
    CASE WHEN is_recurring THEN concat(name_key, ' (' || listed.country || ')') END, by_name.id, name_key) AS id, name
  FROM listed LEFT JOIN by_name USING (name_key) LEFT JOIN by_country USING (name_key, country)
  WHERE coalesce(listed.id, name_key) <> ''`;

/** Case is ignored, because Web of Science writes journals in capitals. */
export const SOURCES =
  "SELECT paper, 1 AS position, lower(strip_accents(venue)) AS id, venue AS name FROM papers WHERE venue IS NOT NULL";

export const PAPER_COUNTRIES =
  "SELECT paper, position, country AS id, country AS name FROM affiliations WHERE country IS NOT NULL";

/** For one of the queries above: each id's commonest spelling; among equals the fullest, then the last in byte order. */
export const selectCommonestNames = (entities: string): string => `
  SELECT id, max({uses: uses, size: length(name), name: name}).name AS name
  FROM (SELECT id, name, count(*) AS uses FROM (${entities}) GROUP BY id, name) GROUP BY id`;
