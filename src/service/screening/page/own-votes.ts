// Finds one person's votes. No other code of the screening page reads votes, which is what keeps it blind.
import type { Stage } from "../../../domain/records/decision.js";
import { hasSeveralScreeners, type Protocol } from "../../../domain/screening/protocol.js";
import { compareStages, type ScreeningState } from "../../../domain/screening/stages.js";
import { isSameVoter } from "../../../domain/screening/votes.js";
import type { LibraryReader } from "../../ports.js";
import type { OwnVote } from "./ports.js";

/** Each paper's vote, by key, with the run that stored it. */
export type OwnVotes = Map<number, { vote: OwnVote; run: number }>;

/** The decisions that this person made as a stage's only screener. One made without a name counts as theirs. */
async function addOwnDecisions(
  own: OwnVotes,
  { votes }: LibraryReader,
  papers: readonly ScreeningState[],
  stage: Stage,
  name: string,
): Promise<void> {
  const decisions = await votes.listOwnDecisions(stage);
  const decided = new Set(decisions.filter(({ actor }) => isSameVoter(actor, name)).map(({ paper }) => paper));
  for (const { key, status, stage: reached, reason, note, actor, automatic, lastRunAt } of papers) {
    const run = lastRunAt[stage];
    if (compareStages(reached, stage) > 0) {
      if (decided.has(key)) own.set(key, { vote: { choice: "accepted", stage, reason: null, note: null }, run });
    } else if (reached === stage && status !== "candidate" && !automatic && isSameVoter(actor ?? name, name)) {
      own.set(key, { vote: { choice: status, stage, reason, note }, run });
    }
  }
}

/** This person's standing votes at a stage. At full text, a report that they could not retrieve counts too. */
export async function readOwnVotes(
  library: LibraryReader,
  protocol: Protocol,
  papers: readonly ScreeningState[],
  viewed: Stage,
  name: string,
): Promise<OwnVotes> {
  const all: OwnVotes = new Map();
  for (const stage of viewed === "fulltext" ? (["fulltext", "retrieval"] as const) : [viewed]) {
    const own: OwnVotes = new Map();
    for (const { paper, voter, isVoid, choice, reason, note, run } of await library.votes.list({ stage })) {
      if (!isVoid && isSameVoter(voter, name)) own.set(paper, { vote: { choice, stage, reason, note }, run });
    }
    if (!hasSeveralScreeners(protocol, stage)) await addOwnDecisions(own, library, papers, stage, name);
    for (const [key, entry] of own) if (stage === viewed || entry.vote.choice === "rejected") all.set(key, entry);
  }
  return all;
}
