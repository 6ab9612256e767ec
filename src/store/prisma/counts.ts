import type { PrismaCountRow } from "../../domain/prisma/flow.js";
import { STAGES } from "../../domain/records/decision.js";
import { FILTER_SOURCE } from "../../domain/screening/filters.js";
import type { PrismaReader, Screener } from "../../service/prisma/ports.js";
import type { Sql } from "../database/sql.js";
import { screeningStateQuery } from "../screening/decisions.js";

/** How often each paper was found, by the kind of search. */
const HITS = `
  SELECT paper AS key, count_if(kind IN ('equation', 'file')) AS searched, count_if(kind = 'chain') AS chained,
    count_if(kind = 'ids') AS named
  FROM sightings JOIN searches USING (search) JOIN members USING (record) GROUP BY paper`;

export const createPrismaReader = (sql: Sql): PrismaReader => ({
  // PRISMA does not count records fetched by --resolve. If one ends up as a separate paper, count it once under
  // "added by id".
  countRows: () =>
    sql.rows<PrismaCountRow>(`
      SELECT CASE WHEN searched > 0 THEN 'databases' WHEN chained > 0 THEN 'citations' ELSE 'ids' END AS origin,
        status, stage, automatic, if(status = 'rejected', reason, NULL) AS reason, count(*) AS papers,
        coalesce(sum(searched), 0) AS database_records,
        sum(if(searched + chained + named > 0, chained + named, 1)) AS other_records
      FROM (${screeningStateQuery()}) LEFT JOIN (${HITS}) USING (key) GROUP BY 1, 2, 3, 4, 5 ORDER BY ALL`),

  screeners: () =>
    sql.rows<Screener>(
      `SELECT stage, split_part(source, ':', 1) AS via, actor, proposer,
         count_if(status = 'accepted') AS accepted, count_if(status = 'rejected') AS rejected
       FROM (SELECT DISTINCT ON (paper, stage) * FROM decisions JOIN members USING (record) ORDER BY decision DESC)
       WHERE status <> 'candidate' GROUP BY 1, 2, 3, 4
       ORDER BY list_position($1::VARCHAR[], stage), count(*) DESC, 2, 3, 4`,
      STAGES,
    ),

  countFiltered: () =>
    sql.rows(`
      SELECT source, count(*) AS papers
      FROM papers JOIN (SELECT DISTINCT decision, source FROM decisions) USING (decision)
      WHERE starts_with(source, '${FILTER_SOURCE}') GROUP BY source ORDER BY min(decision)`),
});
