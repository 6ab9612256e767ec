import * as z from "zod";
import { counted, listed } from "../../domain/common/text.js";
import { STAGES, type Status } from "../../domain/records/decision.js";
import { compareStages, planDecision, type ScreeningState } from "../../domain/screening/stages.js";
import { namedPapers } from "../papers/named-papers.js";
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

/** What `curate accept`, `reject` and `reset` do. Without `commit`, it is a preview. */
export function decide(
  status: Status,
  { ids, reason, stage, by, propose }: z.output<typeof decisionInput>,
  context: Context,
  commit?: Commit,
): Promise<DecisionReport> {
  return context.read(async (library) => {
    const keys = (await namedPapers(library, ids)).map(({ key }) => key);
    const standingOf = await library.screening.states(keys);
    const order = { status, stage, reason: reason?.trim() ?? null, note: null };
    const rulings = keys.map((key) => planDecision(standingOf(key), order, by ?? null));

    const wasFurther = (paper: ScreeningState): boolean =>
      paper.status !== "candidate" && compareStages(paper.stage, stage) > 0;
    const sentBack = rulings.filter(({ key, changes }) => changes && wasFurther(standingOf(key))).map(({ id }) => id);
    if (status !== "candidate" && sentBack.length > 0) {
      context.warn(
        `This decision at ${stage} overrules one at a later stage for ${counted(sentBack.length, "paper")}: ` +
          `${listed(sentBack)}. If it belongs to that stage, repeat it with --stage.`,
      );
    }
    const settled = await recordOrPropose(
      rulings,
      { command: COMMANDS[status], source: "command", by, propose },
      commit,
    );
    return { ids: rulings.map(({ id }) => id), ...settled };
  });
}
