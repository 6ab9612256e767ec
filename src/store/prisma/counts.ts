import { ORIGINS, type PrismaCountRow } from "../../domain/prisma/flow.js";
import { STAGES, STOP_SOURCE, WHERE_SOURCE } from "../../domain/records/decision.js";
import { FILTER_SOURCE } from "../../domain/screening/filters.js";
import type { PrismaReader, Screener } from "../../service/prisma/ports.js";
import type { Sql } from "../database/sql.js";
import { IS_AUTOMATIC, isVoid } from "../screening/conditions.js";
import { screeningStateQuery } from "../screening/decisions.js";
import { countByIndex } from "./indexes.js";

/** The hits that the diagram counts, as (paper, search, origin). `origin` is a position in `ORIGINS`. */
const selectHits = (condition: string): string => `
  SELECT paper, search, origin FROM sightings JOIN search_origins USING (search) JOIN members USING (record) WHERE ${condition}`;

const IS_PREVIOUS = "paper IN (FROM previous_papers)";
const IS_NEW_HIT = `NOT EXISTS (
  FROM previous_hits old WHERE old.search = sightings.search AND old.position = sightings.position AND old.record = sightings.record)`;

const [DATABASE, REGISTER] = [ORIGINS.indexOf("database"), ORIGINS.indexOf("register")];

// PRISMA does not count records fetched by --resolve. If one ends up as a separate paper, count it once under
// "added by id".
const selectRows = (hits: string, isPrevious: string): string => `
  SELECT if(${isPrevious}, 'previous', coalesce(($1::VARCHAR[])[first_origin + 1], 'ids')) AS origin,
    status, stage, automatic, key IN (${STOPPED}) AS stopped, if(status = 'rejected', reason, NULL) AS reason,
    count(*) AS papers, coalesce(sum(in_databases), 0) AS database_records, coalesce(sum(in_registers), 0) AS register_records,
    sum(coalesce(elsewhere, if(${isPrevious}, 0, 1))) AS other_records
  FROM (SELECT *, key AS paper FROM (${screeningStateQuery()})) LEFT JOIN (
    SELECT paper, min(origin) AS first_origin, count_if(origin = ${DATABASE}) AS in_databases,
      count_if(origin = ${REGISTER}) AS in_registers, count_if(origin NOT IN (${DATABASE}, ${REGISTER})) AS elsewhere
    FROM (${hits}) GROUP BY paper
  ) USING (paper) GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY ALL`;

const STOPPED = `SELECT paper FROM papers JOIN decisions USING (decision) WHERE source = '${STOP_SOURCE}'`;

/** Each paper's decision at each stage. After a merge, the one that gives it its status need not be the latest. */
const STANDING_DECISIONS = `
  SELECT DISTINCT ON (paper, decisions.stage) decisions.*
  FROM decisions JOIN members USING (record) JOIN papers USING (paper)
  WHERE decisions.decision = papers.decision OR NOT ${isVoid("decisions")}
  ORDER BY decisions.decision = papers.decision DESC, decisions.decision DESC`;

const METHOD = `CASE WHEN ${IS_AUTOMATIC} THEN 'automatic' WHEN starts_with(source, '${WHERE_SOURCE}') THEN 'where'
  WHEN by_votes THEN 'votes' WHEN is_final THEN 'ruling' ELSE 'single' END`;

export const createPrismaReader = (sql: Sql): PrismaReader => ({
  async count(searches, since) {
    await sql.stage("search_origins", "search INTEGER, origin INTEGER", (row) => {
      for (const { search, kind, counted_as } of searches)
        row(search, ORIGINS.indexOf(kind === "ids" ? kind : counted_as));
    });
    const previous =
      since === undefined ? undefined : await (await import("./previous-version.js")).compareWithPrevious(sql, since);
    const hits = selectHits(previous ? `NOT ${IS_PREVIOUS} OR ${IS_NEW_HIT}` : "true");
    return {
      rows: await sql.rows<PrismaCountRow>(selectRows(hits, previous ? IS_PREVIOUS : "false"), ORIGINS),
      hits: await sql.rows(`SELECT search, count(*) AS records FROM (${hits}) GROUP BY search`),
      previous,
    };
  },

  countByIndex: (searches) => countByIndex(sql, searches),

  screeners: () =>
    sql.rows<Screener>(
      `SELECT stage, ${METHOD} AS method, split_part(source, ':', 1) AS via, actor, proposer,
         count_if(status = 'accepted') AS accepted, count_if(status = 'rejected') AS rejected
       FROM (${STANDING_DECISIONS}) WHERE status <> 'candidate' GROUP BY 1, 2, 3, 4, 5
       ORDER BY list_position($1::VARCHAR[], stage), count(*) DESC, 2, 3, 4, 5`,
      STAGES,
    ),

  countFiltered: () =>
    sql.rows(`
      SELECT source, count(*) AS papers
      FROM papers JOIN (SELECT DISTINCT decision, source FROM decisions) USING (decision)
      WHERE starts_with(source, '${FILTER_SOURCE}') GROUP BY source ORDER BY min(decision)`),
});
