// Tells the user about every decided paper that an import touched, in `data` and in warnings.
import * as z from "zod";
import { groupBy } from "../../domain/common/collections.js";
import { formatCount, formatList } from "../../domain/common/text.js";
import { STAGES, STATUSES } from "../../domain/records/decision.js";
import { describeDecision } from "../../domain/screening/stages.js";
import type { Context } from "../pipeline/context.js";
import type { TouchedPaper } from "../search/ports.js";

/** For each change, what happened to the papers and what the user should know or do. */
const WARNINGS: Record<TouchedPaper["change"], [happened: string, advice: string]> = {
  merged: [
    "merged with a duplicate in the library",
    "The decision of the furthest stage was kept. curate split undoes a merge.",
  ],
  kept_apart: [
    "not merged with a duplicate, since their decisions conflict",
    "read duplicates lists each pair, and curate merge joins it.",
  ],
  kept_whole: [
    "not split, although a new record makes a merge doubtful",
    "read duplicates lists the doubt, and curate split takes a paper apart.",
  ],
  gained_records: ["given a new record", "No decision changed."],
  updated: ["updated", "No decision changed."],
};

export const decidedPapers = z
  .array(
    z.object({
      id: z.string(),
      title: z.string().nullable(),
      status: z.enum(STATUSES),
      stage: z.enum(STAGES),
      change: z.enum(Object.keys(WARNINGS) as TouchedPaper["change"][]),
      former_ids: z.array(z.string()).describe("The ids that it had before, which still name it"),
    }),
  )
  .describe("The decided papers that the import touched, each with its decision afterwards");

export function warnOfTouchedPapers(papers: readonly TouchedPaper[], context: Context): void {
  for (const [change, alike] of groupBy(papers, (paper) => paper.change)) {
    const [happened, advice] = WARNINGS[change];
    const names = formatList(alike.map((paper) => `${paper.id} (${describeDecision(paper)})`));
    context.warn(
      `${formatCount(alike.length, "decided paper was", "decided papers were")} ${happened}: ${names}. ${advice}`,
    );
  }
}
