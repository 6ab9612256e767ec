// The counts behind `read stats --by`.
import type { GroupCount, Grouping, PaperStats } from "../../service/papers/ports.js";
import type { Sql } from "../database/sql.js";
import { AUTHORS, INSTITUTIONS, PAPER_COUNTRIES, SOURCES, selectCommonestNames } from "./entities.js";
import { joinAuthors } from "./join-authors.js";
import { selectKeywords } from "./keywords.js";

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

/** `narrowing` is a `WITH` clause that makes `papers` mean only some of them, or is empty. */
export async function countGroups(
  sql: Sql,
  by: Grouping,
  limit: number,
  narrowing: string,
): ReturnType<PaperStats["countBy"]> {
  if (by === "author") await joinAuthors(sql);
  const order = IN_KEY_ORDER.includes(by) ? "key NULLS LAST" : "key IS NULL, count DESC, key";
  const rows = await sql.rows<GroupCount & { groups: number }>(
    `${narrowing} SELECT *, count(*) OVER () AS groups FROM (${GROUPS[by]}) ORDER BY ${order} LIMIT $1`,
    Number.isFinite(limit) ? limit : null,
  );
  return { groups: rows.map(({ key, count }) => ({ key, count })), count: rows[0]?.groups ?? 0 };
}
