import type { NetworkKind } from "../domain/network.js";
import type { Coverage, EntityKind, Prospects } from "../service/ports/corpus.js";
import { RESOLVED } from "./chaining.js";
import { IN_SCOPE } from "./scopes.js";
import type { Sql } from "./sql.js";

const TABLES: Record<EntityKind | "references", string> = {
  authors: "authorships",
  institutions: "affiliations",
  keywords: "keywords",
  references: "citations",
};

/** A link among the library's first papers settles the question without reading the rest. */
const FIRST_PAPERS = 300;

/** For each kind, a query that has a row if there is a link. `rowsOf` gives a table's rows for the papers to look at. */
function witnesses(rowsOf: (table: string) => string, inScope: string): Record<NetworkKind, string> {
  const twoInOnePaper = (table: string, id: string): string =>
    `SELECT 1 FROM ${rowsOf(table)} GROUP BY paper HAVING min(${id}) < max(${id})`;
  const citedTwice = `SELECT work FROM ${rowsOf("citations")} GROUP BY work HAVING count(*) > 1`;
  return {
    bibliographic_coupling: citedTwice,
    cocitation: `SELECT 1 FROM ${rowsOf("citations")} WHERE work IN (${citedTwice}) GROUP BY paper HAVING count(*) > 1`,
    citation: `
      SELECT 1 FROM ${rowsOf("citations")}
      WHERE work IN (SELECT work FROM works WHERE paper IS NOT NULL AND paper IN (SELECT paper FROM papers WHERE ${inScope}))`,
    author_collab: twoInOnePaper("authorships", "coalesce(source_id, orcid, nullif(name_key, ''))"),
    institution_collab: twoInOnePaper("affiliations", "coalesce(source_id, nullif(name_key, ''))"),
    keyword_cooccurrence: twoInOnePaper("keywords", "name_key"),
  };
}

export const prospectsOn = (sql: Sql): Prospects => ({
  async unlinked(kinds, scope) {
    let open = [...kinds];
    for (const papers of [`paper <= ${FIRST_PAPERS}`, "true"]) {
      if (open.length === 0) break;
      const rowsOf = (table: string): string =>
        `(FROM ${table} WHERE ${papers} AND paper IN (SELECT paper FROM papers WHERE ${papers} AND ${IN_SCOPE[scope]}))`;
      const queries = witnesses(rowsOf, IN_SCOPE[scope]);
      const [linked] = await sql.rows<Record<string, boolean>>(
        `SELECT ${open.map((kind) => `EXISTS (${queries[kind]}) AS ${kind}`).join()}`,
      );
      open = open.filter((kind) => !linked[kind]);
    }
    return open;
  },

  async coverage(what, scope) {
    const [coverage] = await sql.rows<Coverage>(`
      SELECT count(*) AS papers, count(*) FILTER (has) AS "having", count(identifier) AS identified,
        count(identifier) FILTER (NOT has AND paper NOT IN (${RESOLVED})) AS resolvable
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
