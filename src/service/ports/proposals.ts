import type { ProposalStatus, ProposedDecision } from "../../domain/screening/proposal.js";
import type { Stamp } from "./intake.js";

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
  list(): Promise<Proposal[]>;
  countPending(): Promise<number>;
  /** Ordered by paper id. */
  decisions(proposal: string): Promise<ProposedDecision[]>;
}

export interface ProposalWriter extends ProposalReader {
  add(
    proposal: Pick<Proposal, "id" | "command" | "proposed_by">,
    decisions: readonly ProposedDecision[],
    stamp: Stamp,
  ): Promise<void>;
  /** Settles proposals that were found pending in this same transaction. */
  claim(proposals: readonly string[], outcome: "approved" | "denied", actor: string, stamp: Stamp): Promise<void>;
}
