import type { StreamedTable } from "../../domain/common/table.js";
import type { Decision, Stage, WITHDRAWN } from "../../domain/records/decision.js";
import type { ProposalStatus, ProposedDecision } from "../../domain/screening/proposal.js";
import type { Protocol } from "../../domain/screening/protocol.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import type { DecisionMarks, ScreeningState } from "../../domain/screening/stages.js";
import type { ConflictKind, StoredVote, Vote, Voting } from "../../domain/screening/votes.js";
import type { RunInfo } from "../search/ports.js";

export type StoredProtocol = { protocol: Protocol; version: number; stored_at: string };

export interface ProtocolReader {
  /** The version in force, or undefined if none was stored. */
  protocol(): Promise<StoredProtocol | undefined>;
}

export interface ProtocolWriter extends ProtocolReader {
  addProtocol(version: number, protocol: Protocol, runInfo: RunInfo): Promise<void>;
}

/** Votes and decisions are numbered in one sequence. */
export type StoredDecision = Decision & { number: number; is_final: boolean | null };
export type NewDecision = Decision & DecisionMarks & { paper: number };
export type NewVote = Omit<Vote, "choice"> & {
  choice: Vote["choice"] | typeof WITHDRAWN;
  paper: number;
  stage: Stage;
  voted_at: string;
};

export interface DecisionReader {
  /** Every decision on any of a paper's records, oldest first. */
  history(paper: number): Promise<StoredDecision[]>;
  /** Reads the status and stage of these papers, or of all papers if none are given. Returns a look-up by key. */
  states(papers?: readonly number[]): Promise<(paper: number) => ScreeningState>;
}

export interface DecisionWriter extends DecisionReader {
  /**
   * Appends decisions and votes, in order, to all the records of their papers. `run` becomes a decided paper's
   * revision.
   */
  addDecisions(entries: readonly (NewDecision | NewVote)[], run: number): Promise<void>;
}

export type Conflict = Voting & { kind: ConflictKind };

/**
 * The papers that were read and are decided at screening, in the order of their first vote or decision, and whether
 * each was accepted there. Papers decided by a filter, `curate stop` or `--where` were not read.
 */
export type ScreeningOrder = { keys: number[]; accepted: boolean[]; undecided: number };

export interface VoteReader {
  /** Every vote that was cast, oldest first, with those that were replaced or are void. */
  list(filter: { stage?: Stage; papers?: readonly number[] }): Promise<StoredVote[]>;
  /** Every name under which someone has voted, those with the fewest votes first. */
  listVoters(): Promise<string[]>;
  /** Each paper's standing votes and decision at a stage, in the order of `papers`. */
  votings(stage: Stage, papers: readonly number[]): Promise<Voting[]>;
  /** The open conflicts, ordered by stage and then by id. */
  conflicts(stage?: Stage): Promise<Conflict[]>;
  /** The keys of the papers that still need a vote at a stage, and lack this person's. */
  awaitingVote(stage: Stage, name?: string): Promise<number[]>;
  /** The papers that await a stage, each with its standing votes. */
  undecided(stage: Stage): Promise<{ key: number; votes: Vote[] }[]>;
  screeningOrder(): Promise<ScreeningOrder>;
  /** Who decided which paper at a stage as its only screener, oldest first. Void decisions are left out. */
  listOwnDecisions(stage: Stage): Promise<{ actor: string; paper: number }[]>;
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
  /** A proposal's decisions, in the order in which they were given. */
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

export const SHEET_FORMATS = ["csv", "xlsx", "html"] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];

/** A row of the sheet of suspected duplicates. `same` is null where it was left open. */
export type PairRow = { row: number; ids: [string, string]; same: boolean | null };

/** A sheet as it was read. `workspaces` are the ids in its column of that name. */
export type SheetFile = { workspaces: string[]; unkeptColumns: string[] } & (
  | { kind: "decisions" | "conflicts"; rows: SheetRow[] }
  | { kind: "duplicates"; rows: PairRow[] }
);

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
  /** Reads every row, with its values in these fields. Throws a data error that names any invalid rows. */
  read(path: string, fields: Protocol["fields"]): Promise<SheetFile>;
  /**
   * The path that the file at `path` would be backed up to, or null if it needs no backup. Throws if no sheet can be
   * written there.
   */
  chooseBackupPath(path: string, ledger: string): Promise<string | null>;
  /** `content` is a table or, for `html`, the finished page. */
  stage(path: string, content: StreamedTable | string, format: SheetFormat, ledger: string): Promise<StagedSheet>;
}
