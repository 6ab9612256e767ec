// What becomes of the decisions on papers that turn out to be duplicates.
import type { Stage, Status } from "../records/decision.js";
import { compareStages } from "./stages.js";
import { type StoredVote, toVoterKey } from "./votes.js";

/** The decision that gives a paper its status. A reset has the status `candidate`. A later one has a higher number. */
export type CurrentDecision = { decision: number; status: Status; stage: Stage; automatic: boolean };

const areOpposite = (decisions: readonly CurrentDecision[]): boolean =>
  (["accepted", "rejected"] as const).every((status) => decisions.some((decision) => decision.status === status));

/** Why an import must leave two matching papers apart: merged, one of them would lose what a person decided. */
export function whyNotMerged(a: CurrentDecision, b: CurrentDecision): string | undefined {
  if (areOpposite([a, b])) return "one was accepted and the other rejected";
  const [behind, ahead] = [a, b].sort((x, y) => compareStages(x.stage, y.stage));
  const awaitsLaterStage = ahead.status === "candidate" && ahead.stage !== behind.stage;
  if (awaitsLaterStage && behind.status !== "candidate") return "one was decided while the other awaited a later stage";
  return undefined;
}

/** The same for two papers' votes, oldest first: merged, only a person's later vote at a stage would count. */
export function whyVotesConflict(a: readonly StoredVote[], b: readonly StoredVote[]): string | undefined {
  const [ours, theirs] = [a, b].map(
    (votes) =>
      new Map(
        votes
          .filter(({ isVoid }) => !isVoid)
          .map(({ stage, voter, choice }) => [`${stage} ${toVoterKey(voter)}`, choice]),
      ),
  );
  const differs = [...ours].some(([voter, choice]) => theirs.has(voter) && theirs.get(voter) !== choice);
  return differs ? "one person voted differently on them" : undefined;
}

/**
 * The decision that a merged paper keeps. Any decision beats a reset. Then the furthest stage wins, a person over a
 * filter, and the later over the earlier. Only `curate merge` joins an accepted and a rejected paper, and there the
 * later decision wins.
 */
export function chooseMergedDecision(decisions: readonly CurrentDecision[]): CurrentDecision {
  const byProgress = (a: CurrentDecision, b: CurrentDecision): number =>
    areOpposite(decisions) ? 0 : compareStages(b.stage, a.stage) || Number(a.automatic) - Number(b.automatic);
  const isReset = ({ status }: CurrentDecision): number => Number(status === "candidate");
  return decisions.toSorted((a, b) => isReset(a) - isReset(b) || byProgress(a, b) || b.decision - a.decision)[0];
}
