// SQL fragments that the queries on decisions and votes share.
import { STAGES, STATUSES, STOP_SOURCE, WITHDRAWN } from "../../domain/records/decision.js";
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
 * Whether a later reset or rejection overrides a row of `table`, whose column `number` gives its order. One at an
 * earlier stage always does, and one at the row's own stage does unless it meets the condition `sparesOwnStage`. The
 * test goes by record, so that one paper's reset does not void the votes of a paper that it is later merged with.
 */
const isOverridden = (table: string, number: string, sparesOwnStage: string): string => `EXISTS (
  SELECT 1 FROM decisions later
  WHERE later.record = ${table}.record AND later.status <> 'accepted' AND later.decision > ${table}.${number}
    AND ${position("later.stage")} + (${sparesOwnStage})::INTEGER <= ${position(`${table}.stage`)})`;

const IS_WITHDRAWN = `EXISTS (
  SELECT 1 FROM votes later
  WHERE later.record = votes.record AND later.stage = votes.stage AND later.choice = '${WITHDRAWN}'
    AND later.vote >= votes.vote AND lower(nfc_normalize(later.voter)) = lower(nfc_normalize(trim(votes.voter))))`;

/**
 * Whether a row of `votes` or `decisions` is void: its paper was afterwards reset at that stage or an earlier one, or
 * rejected at an earlier one. A vote is also void once its voter withdraws it, which leaves the other votes there.
 */
export const isVoid = (table: "votes" | "decisions"): string =>
  table === "decisions"
    ? isOverridden(table, "decision", "later.status = 'rejected'")
    : `(${isOverridden(table, "vote", `later.status = 'rejected' OR later.source = '${WITHDRAWN}'`)} OR ${IS_WITHDRAWN})`;
