/** SQL checks that predict which networks would be empty, without building them. */

import { MIN_TERM_PAPERS } from "../../domain/networks/build-options.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { BuildChecks, CitedKind, Coverage, PaperData } from "../../service/networks/ports.js";
import { RESOLVED } from "../chaining/chaining.js";
import type { Sql } from "../database/sql.js";
import { PAPER_COUNTRIES, SOURCES } from "../papers/entities.js";
import { IN_SCOPE } from "../papers/scopes.js";
import { CITED_NAMES } from "./cited-names.js";

const TABLES: Record<PaperData, string> = {
  sources: `(${SOURCES})`,
  countries: `(${PAPER_COUNTRIES})`,
  abstracts: "(SELECT paper FROM papers WHERE abstract_record IS NOT NULL)",
  authors: "authorships",
  institutions: "affiliations",
  keywords: "keywords",
  references: "citations",
};

/**
 * Whether the most recent `seed` or `snapshot restore` was a `seed --resolve`. If so, OpenAlex lacks whatever is still
 * missing, and suggesting `--resolve` again would not help.
 */
const JUST_RESOLVED = `(
  SELECT coalesce(arg_max((arguments ->> 'resolve') IS NOT DISTINCT FROM 'true', run), false)
  FROM runs WHERE command IN ('seed', 'snapshot restore'))`;

const ALL = 2 ** 31 - 1;
/** The highest paper keys to examine in each round. Finding a link among the first papers avoids reading the rest. */
const ROUNDS = [
  { citing: 200, cited: 200 },
  { citing: 2000, cited: ALL },
  { citing: ALL, cited: ALL },
];

/**
 * For each network kind, a query that returns a row if the network has a link. The queries expect the papers in scope
 * in a table named `chosen`.
 */
function buildLinkQueries({ citing, cited }: (typeof ROUNDS)[number]): Record<NetworkKind, string> {
  const rowsOf = (table: string, highest = citing): string =>
    `${table} WHERE paper <= ${highest} AND paper IN (FROM chosen)`;
  const twoInOnePaper = (table: string, id: string): string =>
    `SELECT 1 FROM ${rowsOf(table)} GROUP BY paper HAVING min(${id}) < max(${id})`;
  const citedTwice = `SELECT work FROM ${rowsOf("citations")} GROUP BY work HAVING count(*) > 1`;
  const authors = "(SELECT paper, coalesce(source_id, orcid, name_key) AS id FROM authorships)";
  const citedTogether = (kind: CitedKind): string =>
    twoInOnePaper(`(SELECT paper, name FROM citations JOIN (${CITED_NAMES[kind]}) USING (work))`, "name");
  const coupled = (entities: string): string => `
    SELECT 1 FROM (FROM ${rowsOf("citations")}) JOIN ${entities} USING (paper)
    GROUP BY work HAVING min(paper) < max(paper) AND min(id) < max(id)`;
  const citingAnother = (entities: string): string => `
    SELECT 1 FROM (FROM ${rowsOf("citations")}) citing JOIN (SELECT work, paper FROM ${rowsOf("works", cited)}) cited USING (work)
    JOIN ${entities} a ON a.paper = citing.paper JOIN ${entities} b ON b.paper = cited.paper WHERE a.id <> b.id`;
  return {
    country_collab: twoInOnePaper(TABLES.countries, "id"),
    author_cocitation: citedTogether("authors"),
    source_cocitation: citedTogether("sources"),
    author_coupling: coupled(authors),
    source_coupling: coupled(TABLES.sources),
    country_coupling: coupled(TABLES.countries),
    author_citation: citingAnother(authors),
    source_citation: citingAnother(TABLES.sources),
    country_citation: citingAnother(TABLES.countries),
    // Only a build finds the terms. With fewer papers than a term needs, there is certainly none.
    term_cooccurrence: `SELECT 1 FROM chosen HAVING count(*) >= ${MIN_TERM_PAPERS}`,
    bibliographic_coupling: citedTwice,
    cocitation: `SELECT 1 FROM ${rowsOf("citations")} AND work IN (${citedTwice}) GROUP BY paper HAVING count(*) > 1`,
    citation: `SELECT 1 FROM ${rowsOf("citations")} AND work IN (SELECT work FROM ${rowsOf("works", cited)})`,
    author_collab: twoInOnePaper("authorships", "coalesce(source_id, orcid, nullif(name_key, ''))"),
    institution_collab: twoInOnePaper("affiliations", "coalesce(source_id, nullif(name_key, ''))"),
    keyword_cooccurrence: twoInOnePaper("(FROM keywords WHERE is_listed)", "name_key"),
  };
}

export const createBuildChecks = (sql: Sql): BuildChecks => ({
  async findEmptyKinds(kinds, scope) {
    let open = [...kinds];
    for (const round of ROUNDS) {
      if (open.length === 0) break;
      const queries = buildLinkQueries(round);
      const [linked] = await sql.rows<Record<string, boolean>>(`
        WITH chosen AS MATERIALIZED (SELECT paper FROM papers WHERE paper <= ${round.cited} AND ${IN_SCOPE[scope]})
        SELECT ${open.map((kind) => `EXISTS (${queries[kind]}) AS ${kind}`).join()}`);
      open = open.filter((kind) => !linked[kind]);
    }
    return open;
  },

  async coverage(what, scope) {
    const [coverage] = await sql.rows<Coverage>(`
      SELECT count(*) AS papers, count(*) FILTER (has) AS "having", count(identifier) AS identified,
        count(identifier) FILTER (NOT has AND paper NOT IN (${RESOLVED}) AND NOT ${JUST_RESOLVED}) AS resolvable
      FROM (
        SELECT paper, coalesce(doi, pmid, source_id) AS identifier, paper IN (SELECT paper FROM ${TABLES[what]}) AS has
        FROM papers WHERE ${IN_SCOPE[scope]}
      )`);
    return coverage;
  },

  descriptionsHash: () =>
    sql.value<string>(`
      SELECT md5(concat(count(*), ' ', sum(md5_number_lower(fact))))
      FROM (SELECT body AS fact FROM descriptions UNION SELECT concat(former, ' ', survivor) FROM merged_works)`),
});
