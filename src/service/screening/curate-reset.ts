import * as z from "zod";
import { defineChange, WRITES } from "../pipeline/command.js";
import { checkSelection, type DecisionReport, decide, decisionReport, resetInput } from "./decide.js";

const output = z.object({ reset_count: z.int(), ...decisionReport.shape });

const withCount = (report: DecisionReport): z.output<typeof output> => ({ reset_count: report.ids.length, ...report });

export default defineChange({
  name: "curate reset",
  summary: "Return papers to undecided",
  details: "The paper awaits --stage again, and its votes there and at later stages are void. All stay in its history.",
  examples: [
    "b2g curate reset --ids 10.5555/fen.7",
    "b2g curate reset --ids 10.5555/fen.7 --stage fulltext",
    "b2g curate reset --where decided_by:stop --by ana",
  ],
  input: resetInput,
  output,
  effects: WRITES,
  check: checkSelection("candidate"),
  preview: (input, context) => decide("candidate", input, context).then(withCount),
  execute: (input, context, commit) => decide("candidate", input, context, commit).then(withCount),
});
