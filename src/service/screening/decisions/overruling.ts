// Warns when a call takes back earlier decisions or votes.

import { distinct, groupBy } from "../../../domain/common/collections.js";
import { formatCount, formatList } from "../../../domain/common/text.js";
import { compareStages, type PlannedDecision, type ScreeningState } from "../../../domain/screening/stages.js";
import { isSameVoter } from "../../../domain/screening/votes.js";
import type { Context } from "../../pipeline/context.js";
import { isVoting, type PlannedChange } from "./record-decisions.js";
import type { PaperRequest } from "./requests.js";

/** Whether a decision takes back the paper's current one, or replaces its reason. */
function overrules(decision: PlannedDecision, paper: ScreeningState): boolean {
  if (!decision.changes || decision.keepsStatus || paper.status === "candidate") return false;
  const progress = compareStages(paper.stage, decision.stage);
  if (progress !== 0) return progress > 0 || paper.status === "rejected";
  return decision.status !== paper.status || (paper.reason !== null && decision.reason !== paper.reason);
}

/** Warns of what the call takes back: decisions at a later stage, other people's decisions, and earlier votes. */
export function warnOfOverruling(
  requests: readonly PaperRequest[],
  planned: readonly PlannedChange[],
  by: string | undefined,
  context: Context,
): void {
  const overruled = planned.flatMap((one, at) => {
    const decision = isVoting(one) ? one.reset && { ...one.reset, actor: one.votes[0].voter } : one;
    return decision && overrules(decision, requests[at].paper) ? { decision, paper: requests[at].paper } : [];
  });
  const listPapers = (items: readonly { paper: ScreeningState }[]): string =>
    `${formatCount(items.length, "paper")}: ${formatList(items.map(({ paper }) => paper.id))}`;

  const atLaterStage = overruled.filter(
    ({ decision, paper }) => decision.status !== "candidate" && compareStages(paper.stage, decision.stage) > 0,
  );
  for (const [stage, items] of groupBy(atLaterStage, ({ decision }) => decision.stage)) {
    context.warn(
      `This decision at ${stage} overrules one at a later stage for ${listPapers(items)}. ` +
        "If it belongs to that stage, repeat it with --stage.",
    );
  }
  const ofOthers = overruled.filter(
    ({ decision, paper }) =>
      paper.actor !== null && !paper.automatic && !isSameVoter(paper.actor, decision.actor ?? by ?? null),
  );
  for (const [actor, items] of groupBy(ofOthers, ({ paper }) => paper.actor))
    context.warn(`This overrules the decision of ${actor} on ${listPapers(items)}.`);

  const changed = planned.filter(isVoting).filter(({ changedVoters }) => changedVoters.length > 0);
  if (changed.length > 0) {
    const voters = distinct(changed.flatMap(({ changedVoters }) => changedVoters));
    const ids = formatList(changed.map(({ id }) => id));
    context.warn(
      `This replaces an earlier vote of ${formatList(voters)} on ${formatCount(changed.length, "paper")}: ${ids}.`,
    );
  }
}
