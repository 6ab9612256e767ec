// SQL fragments that the queries on decisions and votes share.
import { STAGES, STATUSES, STOP_SOURCE } from "../../domain/records/decision.js";
import { FILTER_SOURCE } from "../../domain/screening/filters.js";
import type { StatusAndStage } from "../../domain/screening/stages.js";

/** Whether the row of `decisions` was made by a filter or by `curate stop`. */
export const IS_AUTOMATIC = `(starts_with(source, '${FILTER_SOURCE}') OR source = '${STOP_SOURCE}')`;

const STATES = STATUSES.flatMap((status) => STAGES.map((stage) => ({ status, stage })));

/** The condition that a row of `papers` has a status and stage that pass the test. */
export function hasState(test: (paper: StatusAndStage) => boolean): string {
  const states = STATES.filter(test).map(({ status, stage }) => `'${status} ${stage}'`);
  if (states.length === 0) return "false";
  return `papers.curation_status || ' ' || coalesce(papers.stage, 'screening') IN (${states.join()})`;
}

const position = (stage: string): string => `list_position([${STAGES.map((name) => `'${name}'`).join()}], ${stage})`;

/**
 * Whether a row of `votes` or `decisions` is void: its record was afterwards reset at that stage or an earlier one,
 * or rejected at an earlier one. Going by record keeps one paper's reset from voiding the votes of a paper that it is
 * later merged with.
 */
export const isVoid = (table: "votes" | "decisions"): string => `EXISTS (
  SELECT 1 FROM decisions later
  WHERE later.record = ${table}.record AND later.status <> 'accepted'
    AND later.decision > ${table === "votes" ? "votes.vote" : "decisions.decision"}
    AND ${position("later.stage")} + (later.status = 'rejected')::INTEGER <= ${position(`${table}.stage`)})`;
