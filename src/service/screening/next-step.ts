import * as z from "zod";
import type { Stage } from "../../domain/records/decision.js";
import { awaits, compareStages } from "../../domain/screening/stages.js";
import type { LibraryReader } from "../ports.js";

export const nextCommand = z.string().optional().describe("The likely next step; absent in a preview");

/** The command to suggest once no paper awaits a stage. */
const ONCE_DONE: Record<Stage, string[]> = {
  screening: ["build"],
  retrieval: ["curate", "dump", "--stage", "fulltext"],
  fulltext: ["read", "prisma"],
};

/**
 * The arguments of the command to suggest after these decisions: `curate dump`, for as long as papers await their
 * stage.
 */
export async function suggestNextCommand(
  { papers }: LibraryReader,
  decisions: readonly { stage: Stage }[],
): Promise<string[]> {
  const stage = decisions.reduce<Stage>(
    (furthest, next) => (compareStages(next.stage, furthest) > 0 ? next.stage : furthest),
    "screening",
  );
  const statusCounts = await papers.countByStatus();
  if (statusCounts.some((group) => awaits(group, stage)))
    return ["curate", "dump", ...(stage === "screening" ? [] : ["--stage", stage])];
  return statusCounts.some(({ status }) => status === "accepted") ? ONCE_DONE[stage] : ["read", "prisma"];
}
