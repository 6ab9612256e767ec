import * as z from "zod";
import { formatCount, formatList } from "../../domain/common/text.js";
import { STAGES, type Status } from "../../domain/records/decision.js";
import { compareStages, planDecision, type ScreeningState } from "../../domain/screening/stages.js";
import { findNamedPapers } from "../papers/named-papers.js";
import type { Commit } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, paperNames, text } from "../pipeline/flags.js";
import { actorFlags, decisionResult, recordOrPropose } from "./record-decisions.js";

export const decisionInput = z.object({
  ids: paperNames("The papers"),
  reason: text("TEXT", "Why; PRISMA counts full-text exclusions by reason").optional(),
  stage: choice(STAGES, "The stage of screening").default("screening"),
  ...actorFlags,
});

export const decisionReport = z.object({ ids: z.array(z.string()), ...decisionResult.shape });
export type DecisionReport = z.output<typeof decisionReport>;

const COMMANDS: Record<Status, string> = {
  accepted: "curate accept",
  rejected: "curate reject",
  candidate: "curate reset",
};

/**
 * Records one decision on each named paper, for `curate accept`, `reject` and `reset`. Without `commit`, it is a
 * preview.
 */
export function decide(
  status: Status,
  { ids, reason, stage, by, propose }: z.output<typeof decisionInput>,
  context: Context,
  commit?: Commit,
): Promise<DecisionReport> {
  return context.read(async (library) => {
    const keys = (await findNamedPapers(library, ids)).map(({ key }) => key);
    const getState = await library.screening.states(keys);
    const decision = { status, stage, reason: reason?.trim() ?? null, note: null };
    const decisions = keys.map((key) => planDecision(getState(key), decision, by ?? null));

    const isAtLaterStage = (paper: ScreeningState): boolean =>
      paper.status !== "candidate" && compareStages(paper.stage, stage) > 0;
    const overruled = decisions
      .filter(({ key, changes }) => changes && isAtLaterStage(getState(key)))
      .map(({ id }) => id);
    if (status !== "candidate" && overruled.length > 0) {
      context.warn(
        `This decision at ${stage} overrules one at a later stage for ${formatCount(overruled.length, "paper")}: ` +
          `${formatList(overruled)}. If it belongs to that stage, repeat it with --stage.`,
      );
    }
    const result = await recordOrPropose(
      decisions,
      { command: COMMANDS[status], source: "command", by, propose },
      commit,
    );
    return { ids: decisions.map(({ id }) => id), ...result };
  });
}
