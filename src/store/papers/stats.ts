import type { Scope } from "../../domain/records/paper.js";
import type { GroupCount, Grouping, PaperStats, ReferenceMatching, StatusCounts } from "../../service/papers/ports.js";
import { among, type Sql } from "../database/sql.js";
import { AUTHORS, INSTITUTIONS, PAPER_COUNTRIES, SOURCES, selectCommonestNames } from "./entities.js";
import { joinAuthors } from "./join-authors.js";
import { selectKeywords } from "./keywords.js";
import { IN_SCOPE } from "./scopes.js";

// The counts behind `status` and `read stats`.

const byColumn = (column: string): string => `SELECT ${column} AS key, count(*) AS count FROM papers GROUP BY 1`;

/** For values that a paper may have several of, given as (paper, id, name). */
const byEntity = (entities: string): string => `
  WITH entities AS MATERIALIZED (${entities})
  SELECT name AS key, count
  FROM (SELECT id, count(DISTINCT paper) AS count FROM (SELECT paper FROM papers) LEFT JOIN entities USING (paper) GROUP BY id)
  LEFT JOIN (${selectCommonestNames("FROM entities")}) USING (id)`;

const GROUPS: Record<Grouping, string> = {
  status: byColumn("curation_status"),
  year: byColumn("year"),
  is_seed: byColumn("is_seed"),
  venue: byEntity(SOURCES),
  author: byEntity(AUTHORS),
  institution: byEntity(INSTITUTIONS),
  country: byEntity(PAPER_COUNTRIES),
  keyword: byEntity(selectKeywords()),
  type: byColumn("type"),
  language: byColumn("language"),
  source: byEntity(`
    SELECT paper, name AS id, name FROM sightings JOIN searches USING (search) JOIN members USING (record) WHERE kind <> 'resolve'`),
  round: byColumn("round"),
};

const IN_KEY_ORDER: readonly Grouping[] = ["status", "year", "is_seed", "round"];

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
    if (by === "author") await joinAuthors(sql);
    const order = IN_KEY_ORDER.includes(by) ? "key NULLS LAST" : "key IS NULL, count DESC, key";
    const rows = await sql.rows<GroupCount & { groups: number }>(
      `${narrowedTo(scope, keys)} SELECT *, count(*) OVER () AS groups FROM (${GROUPS[by]}) ORDER BY ${order} LIMIT $1`,
      Number.isFinite(limit) ? limit : null,
    );
    return { groups: rows.map(({ key, count }) => ({ key, count })), count: rows[0]?.groups ?? 0 };
  },
});
