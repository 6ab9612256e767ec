import * as z from "zod";
import { STAGES } from "../../../domain/records/decision.js";
import { CHOICES, CONFLICT_KINDS } from "../../../domain/screening/votes.js";
import { defineListing, READS } from "../../pipeline/command.js";
import { choice, limit, limitToNumber } from "../../pipeline/flags.js";
import { truncatedIf, truncation } from "../../pipeline/truncation.js";
import { paperHeading, readHeadings } from "../headings.js";

const text = z.string().nullable();

const conflict = paperHeading.extend({
  stage: z.enum(STAGES),
  kind: z.enum(CONFLICT_KINDS).describe("The votes differ, or reject for different reasons, or one is maybe"),
  votes: z.array(z.object({ by: text, decision: z.enum(CHOICES), reason: text, note: text })),
});

export default defineListing({
  name: "read conflicts",
  summary: "List the papers on which screeners disagree",
  details:
    "Settle one with curate accept or reject --final, or by changing a vote. curate dump --conflicts writes them all.",
  examples: ["b2g read conflicts", "b2g read conflicts --stage fulltext"],
  input: z.object({
    stage: choice(STAGES, "Only at this stage").optional(),
    limit: limit("At most this many conflicts", 0).default("all"),
  }),
  output: z.object({
    count: z.int().describe("How many conflicts there are, before --limit"),
    conflicts: z.array(conflict),
    ...truncation,
  }),
  effects: READS,
  listing: { lists: ["conflicts"], offset: "after" },

  run: (flags, context) =>
    context.read(async (library) => {
      const all = await library.votes.conflicts(flags.stage);
      const shown = all.slice(0, limitToNumber(flags.limit));
      const getHeading = await readHeadings(
        library,
        shown.map(({ paper }) => paper),
      );
      return {
        count: all.length,
        conflicts: shown.map(({ paper, stage, kind, votes }) => ({
          ...getHeading(paper.id),
          stage,
          kind,
          votes: votes.map(({ voter, choice, reason, note }) => ({ by: voter, decision: choice, reason, note })),
        })),
        ...truncatedIf(shown.length < all.length),
      };
    }),
});
