// The queries behind the stopping test and each screener's count.
import { type Stage, WHERE_SOURCE } from "../../domain/records/decision.js";
import { outcomeAt } from "../../domain/screening/stages.js";
import type { ScreeningOrder } from "../../service/screening/ports.js";
import type { Sql } from "../database/sql.js";
import { hasState, IS_AUTOMATIC, isVoid } from "./conditions.js";

const WAS_READ = `NOT (${IS_AUTOMATIC} OR starts_with(source, '${WHERE_SOURCE}'))`;

export async function readScreeningOrder(sql: Sql): Promise<ScreeningOrder> {
  const isUndecided = hasState((paper) => outcomeAt(paper, "screening") === "candidate");
  const isAccepted = hasState((paper) => outcomeAt(paper, "screening") === "accepted");
  // The decision that settled screening is the paper's current one, or else its latest there. A paper that skipped
  // screening has only later ones.
  const [keys, accepted] = await sql.integers(`
    WITH settled AS (
      SELECT DISTINCT ON (paper) paper, source
      FROM decisions JOIN members USING (record) JOIN papers USING (paper)
      WHERE status <> 'candidate' AND NOT (${isUndecided})
      ORDER BY decisions.stage = 'screening' DESC, decisions.decision = papers.decision DESC, decisions.decision DESC
    ), first_read AS (
      SELECT paper, min(number) AS number
      FROM (
        SELECT record, source, vote AS number FROM votes
        UNION ALL SELECT record, source, decision FROM decisions WHERE status <> 'candidate'
      ) JOIN members USING (record) WHERE ${WAS_READ} GROUP BY paper
    )
    SELECT paper, (${isAccepted})::INTEGER
    FROM papers JOIN settled USING (paper) JOIN first_read USING (paper) WHERE ${WAS_READ} ORDER BY number, id`);
  return {
    keys: Array.from(keys),
    accepted: Array.from(accepted, Boolean),
    undecided: await sql.value(`SELECT count(*) FROM papers WHERE ${isUndecided}`),
  };
}

export const listOwnDecisions = (sql: Sql, stage: Stage): Promise<{ actor: string; paper: number }[]> =>
  sql.rows(
    `SELECT actor, paper FROM decisions JOIN members USING (record)
     WHERE stage = $1 AND status <> 'candidate' AND actor IS NOT NULL AND by_votes IS NOT true AND is_final IS NOT true
       AND NOT ${IS_AUTOMATIC} AND NOT ${isVoid("decisions")}
     GROUP BY actor, paper ORDER BY min(decision)`,
    stage,
  );
