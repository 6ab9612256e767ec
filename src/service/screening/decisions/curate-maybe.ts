import * as z from "zod";
import { defineChange, WRITES } from "../../pipeline/command.js";
import { checkSelection, type DecisionReport, decide, decisionReport, voteInput } from "./decide.js";

const output = z.object({ maybe_count: z.int(), ...decisionReport.shape });

const withCount = (report: DecisionReport): z.output<typeof output> => ({ maybe_count: report.ids.length, ...report });

export default defineChange({
  name: "curate maybe",
  summary: "Mark papers as read, but not yet decided",
  details:
    "With one screener the paper is left undecided, and --where status:maybe lists it. With several, this is a vote, " +
    "and the paper is a conflict once all votes are in.",
  examples: ['b2g curate maybe --ids 10.5555/fen.7 --by ana --note "Is the site a fen?"'],
  input: voteInput,
  output,
  effects: WRITES,
  check: checkSelection("maybe"),
  preview: (input, context) => decide("maybe", input, context).then(withCount),
  execute: (input, context, commit) => decide("maybe", input, context, commit).then(withCount),
});
