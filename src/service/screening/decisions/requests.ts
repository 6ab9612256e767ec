import { type B2gError, dataError, usageError } from "../../../domain/common/errors.js";
import { formatCount, formatList } from "../../../domain/common/text.js";
import { STAGES, type Stage } from "../../../domain/records/decision.js";
import { planRuling, planVotes } from "../../../domain/screening/plan-votes.js";
import type { Protocol } from "../../../domain/screening/protocol.js";
import { hasSeveralScreeners } from "../../../domain/screening/protocol.js";
import {
  type DecisionInput,
  outcomeAt,
  type PlannedDecision,
  type ScreeningState,
} from "../../../domain/screening/stages.js";
import { findUnpassedStage, type Vote, type Voting } from "../../../domain/screening/votes.js";
import type { LibraryReader } from "../../ports.js";
import type { PlannedChange } from "./record-decisions.js";

/** What a call asks for one paper at one stage: votes, a ruling, or a decision that is already planned. */
export type PaperRequest = { paper: ScreeningState; stage: Stage } & (
  | { votes: Vote[] }
  | { ruling: DecisionInput; actor: string | null; source?: string }
  | { decision: PlannedDecision }
);

export const missingNameError = (protocol: Protocol, stage: Stage, command: string): B2gError =>
  usageError(
    `--by is required: the protocol has ${protocol.screeners[stage]} screeners at ${stage}, so each vote and ruling needs a name.`,
    { fix: [...command.split(" "), "--help"] },
  );

/** The stage that a request would skip without being allowed to. */
function findSkippedStage(request: PaperRequest, protocol: Protocol): Stage | undefined {
  const { paper, stage } = request;
  if ("ruling" in request) return undefined;
  if ("decision" in request && (request.decision.status === "candidate" || !request.decision.changes)) return undefined;
  // With one screener a decision implies the earlier stages, but a `maybe` decides nothing.
  const isLoneMaybe = "votes" in request && !hasSeveralScreeners(protocol, stage) && stage !== "screening";
  if (isLoneMaybe && outcomeAt(paper, "screening") !== "accepted") return "screening";
  return findUnpassedStage(paper, stage, protocol);
}

function checkStages(requests: readonly PaperRequest[], protocol: Protocol): void {
  const early = requests.flatMap((request) => {
    const skipped = findSkippedStage(request, protocol);
    return skipped ? { ...request, skipped } : [];
  });
  if (early.length === 0) return;
  const ids = early.map(({ paper }) => paper.id);
  const [{ skipped, stage }] = early;
  throw dataError(
    `${formatCount(ids.length, "paper has", "papers have")} not passed ${skipped}, which comes before ${stage}: ` +
      `${formatList(ids)}. Nothing was recorded. Finish ${skipped} first, or decide outright with --final.`,
    { fix: ["read", "progress", "--stage", skipped], data: { not_passed: ids } },
  );
}

/** Works out what each request does, in order. Throws if one is at a stage that its paper has not reached. */
export async function planRequests(
  library: LibraryReader,
  protocol: Protocol,
  requests: readonly PaperRequest[],
): Promise<PlannedChange[]> {
  checkStages(requests, protocol);
  const votings = new Map<PaperRequest, Voting>();
  for (const stage of STAGES) {
    const asked = requests.filter((request) => request.stage === stage && !("decision" in request));
    if (asked.length === 0) continue;
    const found = await library.votes.votings(
      stage,
      asked.map(({ paper }) => paper.key),
    );
    for (const [at, request] of asked.entries()) votings.set(request, found[at]);
  }
  return requests.map((request) => {
    if ("decision" in request) return request.decision;
    const voting = votings.get(request) as Voting;
    if ("votes" in request) return planVotes(voting, request.votes, protocol);
    const { ruling, actor, source } = request;
    return { ...planRuling(voting, ruling, actor), actor, source };
  });
}
