import type { Decision } from "../../domain/decision.js";
import type { ScreeningState } from "../../domain/screening/stages.js";

export interface DecisionReader {
  /** Every decision on any of a paper's records, oldest first. */
  history(paper: number): Promise<Decision[]>;
  /** Where these papers stand, by key. Every paper, without `papers`. */
  states(papers?: readonly number[]): Promise<(paper: number) => ScreeningState>;
}

export interface DecisionWriter extends DecisionReader {
  /** Appends decisions, in order, to all the records of their papers. `run` becomes those papers' revision. */
  addDecisions(decisions: readonly (Decision & { paper: number })[], run: number): Promise<void>;
}
