import * as z from "zod";
import { defineChange, WRITES } from "../../pipeline/command.js";
import { checkSelection, type DecisionReport, decide, decisionInput, decisionReport } from "./decide.js";

const output = z.object({ rejected_count: z.int(), ...decisionReport.shape });

const withCount = (report: DecisionReport): z.output<typeof output> => ({
  rejected_count: report.ids.length,
  ...report,
});

export default defineChange({
  name: "curate reject",
  summary: "Reject papers",
  details:
    "A rejected paper stays in the library, and out of every network. At retrieval, it counts as not retrieved. " +
    "Where the protocol has several screeners, this is a vote, and needs --by. Where it lists reasons, give one of those.",
  examples: [
    "b2g curate reject --ids 10.5555/fen.7 --by ana",
    "b2g curate reject --where title:greenhouse --by ana --preview",
    'b2g curate reject --ids 10.5555/fen.7 --stage fulltext --reason "No control group"',
  ],
  input: decisionInput,
  output,
  effects: WRITES,
  check: checkSelection("rejected"),
  preview: (input, context) => decide("rejected", input, context).then(withCount),
  execute: (input, context, commit) => decide("rejected", input, context, commit).then(withCount),
});
