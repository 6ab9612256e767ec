import type { Decision } from "../../domain/records/decision.js";
import type { ProposalStatus, ProposedDecision } from "../../domain/screening/proposal.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import type { ScreeningState } from "../../domain/screening/stages.js";
import type { RunInfo } from "../search/ports.js";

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

export type Proposal = {
  id: string;
  status: ProposalStatus;
  /** The command that made it. */
  command: string;
  proposed_by: string | null;
  proposed_at: string;
  decisions: number;
  accept: number;
  reject: number;
  reset: number;
  /** Who approved or denied it. */
  settled_by: string | null;
  settled_at: string | null;
};

export interface ProposalReader {
  /** Oldest first. */
  proposals(): Promise<Proposal[]>;
  countPendingProposals(): Promise<number>;
  /** Ordered by paper id. */
  proposedDecisions(proposal: string): Promise<ProposedDecision[]>;
}

export interface ProposalWriter extends ProposalReader {
  addProposal(
    proposal: Pick<Proposal, "id" | "command" | "proposed_by">,
    decisions: readonly ProposedDecision[],
    runInfo: RunInfo,
  ): Promise<void>;
  /** Settles proposals that were found pending in this same transaction. */
  closeProposals(
    proposals: readonly string[],
    outcome: "approved" | "denied",
    actor: string,
    runInfo: RunInfo,
  ): Promise<void>;
}

export type SheetCell = string | number | null;

export interface StagedSheet {
  /** Renames it into place. Returns the backup of what was there, if that was edited or is not ours. */
  publish(): string | null;
  discard(): void;
}

/** Screening sheets on disk. Paths are absolute. `ledger` is the file that remembers what we wrote where. */
export interface Sheets {
  /** Every row, or a data error that names the faulty ones. */
  read(path: string): Promise<SheetRow[]>;
  /** Where the file at `path` would be kept, if it would. Refuses a path that cannot take a sheet. */
  backupFor(path: string, ledger: string): Promise<string | null>;
  stage(path: string, rows: Iterable<readonly SheetCell[]>, ledger: string): Promise<StagedSheet>;
}
