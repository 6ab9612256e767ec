import type { Stage } from "../../domain/decision.js";
import type { PrismaCountRow } from "../../domain/screening/flow.js";

/** Papers whose latest decision at a stage was made by the same people in the same way. */
export type Screener = {
  stage: Stage;
  /** `command`, `sheet`, `proposal` or `filter`. */
  via: string;
  actor: string | null;
  proposer: string | null;
  accepted: number;
  rejected: number;
};

export interface PrismaReader {
  /** Every paper is in exactly one. */
  countRows(): Promise<PrismaCountRow[]>;
  screeners(): Promise<Screener[]>;
  /** How many papers stand rejected by each filter, in the order in which those ran. */
  filtered(): Promise<{ source: string; papers: number }[]>;
}
