import type { Decision } from "../../domain/records/decision.js";
import type { ProposalStatus, ProposedDecision } from "../../domain/screening/proposal.js";
import type { Protocol } from "../../domain/screening/protocol.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import type { ScreeningState } from "../../domain/screening/stages.js";
import type { RunInfo } from "../search/ports.js";

export type StoredProtocol = { protocol: Protocol; version: number; stored_at: string };

export interface ProtocolReader {
  /** The version in force, or undefined if none was stored. */
  protocol(): Promise<StoredProtocol | undefined>;
}

export interface ProtocolWriter extends ProtocolReader {
  addProtocol(version: number, protocol: Protocol, runInfo: RunInfo): Promise<void>;
}

export interface DecisionReader {
  /** Every decision on any of a paper's records, oldest first. */
  history(paper: number): Promise<Decision[]>;
  /** Reads the status and stage of these papers, or of all papers if none are given. Returns a look-up by key. */
  states(papers?: readonly number[]): Promise<(paper: number) => ScreeningState>;
}

export interface DecisionWriter extends DecisionReader {
  /** Appends decisions, in order, to all the records of their papers. `run` becomes those papers' revision. */
  addDecisions(decisions: readonly (Decision & { paper: number })[], run: number): Promise<void>;
}

/** Decisions that were stored with `--propose`, and take effect only if someone approves them. */
export type Proposal = {
  id: string;
  status: ProposalStatus;
  /** The command that made the proposal. */
  command: string;
  proposed_by: string | null;
  proposed_at: string;
  decisions: number;
  accept: number;
  reject: number;
  reset: number;
  /** Who approved or denied the proposal. */
  settled_by: string | null;
  settled_at: string | null;
};

export interface ProposalReader {
  /** Every proposal, oldest first. */
  proposals(): Promise<Proposal[]>;
  countPendingProposals(): Promise<number>;
  /** A proposal's decisions, ordered by paper id. */
  proposedDecisions(proposal: string): Promise<ProposedDecision[]>;
}

export interface ProposalWriter extends ProposalReader {
  addProposal(
    proposal: Pick<Proposal, "id" | "command" | "proposed_by">,
    decisions: readonly ProposedDecision[],
    runInfo: RunInfo,
  ): Promise<void>;
  /** Marks proposals as approved or denied. The caller must have checked in this transaction that they are pending. */
  closeProposals(
    proposals: readonly string[],
    outcome: "approved" | "denied",
    actor: string,
    runInfo: RunInfo,
  ): Promise<void>;
}

export type ScreeningReader = ProtocolReader & DecisionReader & ProposalReader;
export type ScreeningWriter = ProtocolWriter & DecisionWriter & ProposalWriter;

export type SheetCell = string | number | null;

/** A sheet that is written under a temporary name. */
export interface StagedSheet {
  /**
   * Moves the sheet into place. A file there that was edited, or that b2g did not write, is backed up; returns the
   * backup's path.
   */
  publish(): string | null;
  discard(): void;
}

/** Screening sheets on disk. Paths are absolute. `ledger` is the file that records which sheets b2g wrote. */
export interface Sheets {
  /** Reads every row. Throws a data error that names any invalid rows. */
  read(path: string): Promise<SheetRow[]>;
  /**
   * The path that the file at `path` would be backed up to, or null if it needs no backup. Throws if no sheet can be
   * written there.
   */
  chooseBackupPath(path: string, ledger: string): Promise<string | null>;
  stage(path: string, rows: Iterable<readonly SheetCell[]>, ledger: string): Promise<StagedSheet>;
}
