// What `curate accept`, `reject`, `maybe` and `reset` share.

import * as z from "zod";
import { groupBy } from "../../../domain/common/collections.js";
import { dataError, usageError } from "../../../domain/common/errors.js";
import { formatCount } from "../../../domain/common/text.js";
import type { Selection } from "../../../domain/query/filter/selection.js";
import { STAGES, type Status, WHERE_SOURCE } from "../../../domain/records/decision.js";
import { planReset } from "../../../domain/screening/plan-votes.js";
import { hasSeveralScreeners, type Protocol } from "../../../domain/screening/protocol.js";
import { awaits, compareStages, planDecision, type ScreeningState } from "../../../domain/screening/stages.js";
import { findNamedPapers } from "../../papers/named-papers.js";
import type { Commit } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import { choice, paperNames, text } from "../../pipeline/flags.js";
import type { LibraryReader } from "../../ports.js";
import { prepareWhere, whereFlag } from "../../selection/where.js";
import { readProtocolOrDefault } from "../protocol/protocol.js";
import { warnOfOverruling } from "./overruling.js";
import { applyReasonList, describeUnlistedReason, listReasons } from "./reasons.js";
import { actorFlags, decisionResult, finalFlag, recordOrPropose } from "./record-decisions.js";
import { missingNameError, type PaperRequest, planRequests } from "./requests.js";

export const resetInput = z.object({
  ids: paperNames("The papers").optional(),
  where: whereFlag("In place of --ids, the papers that match"),
  reason: text("TEXT", "Why; PRISMA counts full-text exclusions by reason").optional(),
  stage: choice(STAGES, "The stage of screening").default("screening"),
  ...actorFlags,
});
export const voteInput = resetInput.extend({ note: text("TEXT", "A remark, kept in the paper's history").optional() });
export const decisionInput = voteInput.extend({ final: finalFlag });
type Input = z.output<typeof decisionInput>;

export const decisionReport = z.object({ ids: z.array(z.string()), ...decisionResult.shape });
export type DecisionReport = z.output<typeof decisionReport>;

type Action = Status | "maybe";

const COMMANDS: Record<Action, string> = {
  accepted: "curate accept",
  rejected: "curate reject",
  maybe: "curate maybe",
  candidate: "curate reset",
};

/** A command's `check`: the papers are chosen in exactly one way. */
export const checkSelection =
  (action: Action) =>
  ({ ids, where }: Pick<Input, "ids" | "where">): void => {
    if ((ids === undefined) !== (where === undefined)) return;
    const problem = ids ? "--ids and --where exclude each other. Give one." : "--ids is required, or else --where.";
    throw usageError(problem, { fix: [...COMMANDS[action].split(" "), "--help"] });
  };

/** The named papers, or those that match. Only a reset touches a match that does not await the stage. */
async function choosePapers(
  library: LibraryReader,
  action: Action,
  { ids = [], stage }: Input,
  where: Selection | undefined,
  context: Context,
): Promise<ScreeningState[]> {
  const found = await (where ? library.papers.list([], { where }) : findNamedPapers(library, ids));
  const keys = found.map(({ key }) => key);
  const papers = keys.map(await library.screening.states(keys));
  if (where && papers.length === 0) context.warn("No paper matches --where.");
  if (!where || action === "candidate") return papers;
  const awaiting = papers.filter((paper) => awaits(paper, stage));
  const others = papers.length - awaiting.length;
  if (others > 0)
    context.warn(`Left as they are, since they do not await ${stage}: ${formatCount(others, "matching paper")}.`);
  return awaiting;
}

function readReasonAndNote(
  action: Action,
  flags: Input,
  protocol: Protocol,
): { reason: string | null; note: string | null } {
  const given = { reason: flags.reason?.trim() ?? null, note: flags.note?.trim() ?? null };
  const checked = action === "rejected" ? applyReasonList(given, flags.stage, protocol) : given;
  if (checked) return checked;
  throw dataError(
    `--reason ${describeUnlistedReason(given.reason ?? "", protocol)}. ${listReasons(protocol)} --note takes any text.`,
    { fix: ["read", "protocol"] },
  );
}

async function requestResets(
  library: LibraryReader,
  protocol: Protocol,
  papers: readonly ScreeningState[],
  { stage, reason, by }: Input,
): Promise<PaperRequest[]> {
  const votes = await library.votes.list({ papers: papers.map(({ key }) => key) });
  const voided = votes.find(
    (vote) => !vote.isVoid && compareStages(vote.stage, stage) >= 0 && hasSeveralScreeners(protocol, vote.stage),
  );
  if (voided && by === undefined) throw missingNameError(protocol, voided.stage, COMMANDS.candidate);
  const byPaper = groupBy(votes, ({ paper }) => paper);
  const reset = { status: "candidate", stage, reason: reason?.trim() ?? null, note: null } as const;
  return papers.map((paper) => {
    return { paper, stage, decision: planReset(paper, reset, byPaper.get(paper.key) ?? [], protocol) };
  });
}

function requestChoices(
  action: Exclude<Action, "candidate">,
  protocol: Protocol,
  papers: readonly ScreeningState[],
  flags: Input,
  source: string,
): PaperRequest[] {
  const { stage, by = null, final } = flags;
  const explained = readReasonAndNote(action, flags, protocol);
  if (action === "maybe" || (hasSeveralScreeners(protocol, stage) && !final)) {
    const votes = [{ voter: by?.trim() ?? null, choice: action, source, ...explained }];
    return papers.map((paper) => ({ paper, stage, votes }));
  }
  const input = { status: action, stage, ...explained };
  return papers.map((paper) =>
    final ? { paper, stage, ruling: input, actor: by } : { paper, stage, decision: planDecision(paper, input, by) },
  );
}

/** Records one decision, vote or reset on each chosen paper. Without `commit`, it is a preview. */
export async function decide(action: Action, flags: Input, context: Context, commit?: Commit): Promise<DecisionReport> {
  const { stage, by, propose } = flags;
  const command = COMMANDS[action];
  const where = await prepareWhere(flags.where, context);
  return context.read(async (library) => {
    const protocol = await readProtocolOrDefault(library);
    if (hasSeveralScreeners(protocol, stage) && by === undefined) throw missingNameError(protocol, stage, command);
    const papers = await choosePapers(library, action, flags, where, context);
    const source = where ? WHERE_SOURCE : "command";
    const requests =
      action === "candidate"
        ? await requestResets(library, protocol, papers, flags)
        : requestChoices(action, protocol, papers, flags, source);
    const planned = await planRequests(library, protocol, requests);
    warnOfOverruling(requests, planned, by, context);
    const result = await recordOrPropose(planned, { command, source, by, propose }, commit);
    return { ids: papers.map(({ id }) => id), ...result };
  });
}
