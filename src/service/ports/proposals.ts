import type { ProposalStatus, ProposedDecision } from "../../domain/screening/proposal.js";
import type { RunInfo } from "./intake.js";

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
