import type { Scope } from "../../domain/records/paper.js";
import type { PaperStats, ReferenceMatching, StatusCounts } from "../../service/papers/ports.js";
import { among, type Sql } from "../database/sql.js";
import { IN_SCOPE } from "./scopes.js";

// The counts behind `status` and `read stats`.

/** Makes `papers` mean those of a scope that have one of `keys`, for the query that follows. */
const narrowedTo = (scope: Scope | undefined, keys?: readonly number[]): string =>
  scope || keys
    ? `WITH papers AS (FROM main.papers WHERE ${scope ? IN_SCOPE[scope] : "true"} AND ${keys ? among("paper", keys) : "true"})`
    : "";

export const createPaperStats = (sql: Sql): PaperStats => ({
  countByStatus: (scope, keys) =>
    sql.rows<StatusCounts>(`${narrowedTo(scope, keys)}
      SELECT curation_status AS status, coalesce(stage, 'screening') AS stage,
        count(*) AS papers, count(doi) AS with_doi, count(abstract_record) AS with_abstract,
        count(references_count) AS with_references, count(source_id) AS with_source_id, count_if(is_retracted) AS retracted
      FROM papers GROUP BY 1, 2 ORDER BY 1, 2`),

  countCitedOutside: () => sql.value("SELECT (SELECT count(*) FROM works) - (SELECT count(*) FROM papers)"),

  referenceMatching: async () => (await sql.rows<ReferenceMatching>("FROM reference_matching"))[0],

  async countBy(by, limit = Infinity, scope = undefined, keys = undefined) {
    return (await import("./groupings.js")).countGroups(sql, by, limit, narrowedTo(scope, keys));
  },
});
