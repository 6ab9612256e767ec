import * as z from "zod";
import { defineChange, WRITES } from "../../pipeline/command.js";
import { checkSelection, type DecisionReport, decide, decisionInput, decisionReport } from "./decide.js";

const output = z.object({ accepted_count: z.int(), ...decisionReport.shape });

const withCount = (report: DecisionReport): z.output<typeof output> => ({
  accepted_count: report.ids.length,
  ...report,
});

export default defineChange({
  name: "curate accept",
  summary: "Accept papers",
  details:
    "A paper accepted at screening awaits retrieval and fulltext, if the review uses those stages. " +
    "Where the protocol has several screeners, this is a vote, and needs --by.",
  examples: [
    "b2g curate accept --ids 10.5555/fen.7 W2741809807 --by ana",
    "b2g curate accept --ids 10.5555/fen.7 --stage fulltext --by agent --propose",
    "b2g curate accept --ids 10.5555/fen.7 --by cy --final",
  ],
  input: decisionInput,
  output,
  effects: WRITES,
  check: checkSelection("accepted"),
  preview: (input, context) => decide("accepted", input, context).then(withCount),
  execute: (input, context, commit) => decide("accepted", input, context, commit).then(withCount),
});
