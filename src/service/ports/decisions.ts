import type { Decision } from "../../domain/decision.js";
import type { Standing } from "../../domain/screening/stages.js";

export interface DecisionReader {
  /** Every decision on any of a paper's records, oldest first. */
  history(paper: number): Promise<Decision[]>;
  /** Where these papers stand, by key. Every paper, without `papers`. */
  standings(papers?: readonly number[]): Promise<(paper: number) => Standing>;
}

export interface DecisionWriter extends DecisionReader {
  /** Appends decisions, in order, to all the records of their papers. `run` becomes those papers' revision. */
  add(decisions: readonly (Decision & { paper: number })[], run: number): Promise<void>;
}
