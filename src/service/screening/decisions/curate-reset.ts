import * as z from "zod";
import { usageError } from "../../../domain/common/errors.js";
import { type Commit, defineChange, WRITES } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import { toggle } from "../../pipeline/flags.js";
import { checkSelection, decide, decisionReport, resetInput } from "./decide.js";
import { withdrawVotes } from "./withdraw.js";

const input = resetInput.extend({
  own: toggle("Take back only the vote or decision of --by, and leave other people's"),
});

const output = z.object({ reset_count: z.int(), ...decisionReport.shape });

async function reset(
  flags: z.output<typeof input>,
  context: Context,
  commit?: Commit,
): Promise<z.output<typeof output>> {
  const { own, ids, by, stage } = flags;
  const report = await (own && ids && by
    ? withdrawVotes({ ids, by, stage }, context, commit)
    : decide("candidate", flags, context, commit));
  return { reset_count: report.ids.length, ...report };
}

export default defineChange({
  name: "curate reset",
  summary: "Return papers to undecided",
  details: "The paper awaits --stage again, and its votes there and at later stages are void. All stay in its history.",
  examples: [
    "b2g curate reset --ids 10.5555/fen.7",
    "b2g curate reset --ids 10.5555/fen.7 --stage fulltext",
    "b2g curate reset --where decided_by:stop --by ana",
    "b2g curate reset --ids 10.5555/fen.7 --own --by ana",
  ],
  input,
  output,
  effects: WRITES,

  check(flags) {
    checkSelection("candidate")(flags);
    if (flags.own && (!flags.ids || !flags.by || flags.propose || flags.reason))
      throw usageError("--own needs --ids and --by, and takes no --propose or --reason.", {
        fix: ["curate", "reset", "--help"],
      });
  },

  preview: reset,
  execute: reset,
});
