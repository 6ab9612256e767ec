import * as z from "zod";
import type { Stage } from "../../domain/records/decision.js";
import { awaits, compareStages } from "../../domain/screening/stages.js";
import type { LibraryReader } from "../ports.js";

export const nextCommand = z.string().optional().describe("The likely next step; absent in a preview");

const ONCE_DONE: Record<Stage, string[]> = {
  screening: ["build"],
  retrieval: ["curate", "dump", "--stage", "fulltext"],
  fulltext: ["read", "prisma"],
};

/** The arguments of what follows a batch of decisions: the next sheet, until no paper awaits their stage. */
export async function nextStep(
  { papers: tallies }: LibraryReader,
  decisions: readonly { stage: Stage }[],
): Promise<string[]> {
  const stage = decisions.reduce<Stage>(
    (furthest, next) => (compareStages(next.stage, furthest) > 0 ? next.stage : furthest),
    "screening",
  );
  const census = await tallies.countByStatus();
  if (census.some((group) => awaits(group, stage)))
    return ["curate", "dump", ...(stage === "screening" ? [] : ["--stage", stage])];
  return census.some(({ status }) => status === "accepted") ? ONCE_DONE[stage] : ["read", "prisma"];
}
