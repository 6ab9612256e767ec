import * as z from "zod";
import { dataError } from "../../../domain/common/errors.js";
import { formatCount } from "../../../domain/common/text.js";
import type { StoppingTest } from "../../../domain/ranking/stopping.js";
import { STOP_SOURCE } from "../../../domain/records/decision.js";
import { type Commit, defineChange, WRITES } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import { actor } from "../../pipeline/flags.js";
import type { LibraryReader } from "../../ports.js";
import { runStoppingTest, stoppingFlags, stoppingTest } from "./stopping.js";

const input = z.object({ ...stoppingFlags, by: actor() });
type Input = z.output<typeof input>;

const output = z.object({
  set_aside_count: z.int(),
  pending: z.int().describe("Undecided papers that stay, since they have a vote or a maybe"),
  stopping: stoppingTest,
});

const formatP = (p: number): string => `p = ${Number(p.toPrecision(2))}`;

/** Returns the test's result, and throws unless screening may stop. */
async function checkMayStop(library: LibraryReader, { recall, confidence }: Input): Promise<StoppingTest> {
  const conflicts = (await library.votes.conflicts("screening")).length;
  if (conflicts > 0) {
    throw dataError(`Screening cannot stop while ${formatCount(conflicts, "conflict is", "conflicts are")} open.`, {
      fix: ["read", "conflicts", "--stage", "screening"],
    });
  }
  const stopping = await runStoppingTest(library, { recall, confidence });
  if (stopping.can_stop) return stopping;
  const cause =
    stopping.p === null
      ? "no paper that was read has been accepted"
      : `for a recall of ${recall} the test gives ${formatP(stopping.p)}, and it must be under ${Number((1 - confidence).toFixed(9))}`;
  throw dataError(`Screening cannot stop yet: ${cause}. Screen more papers, best first.`, {
    fix: ["read", "progress", "--recall", String(recall), "--confidence", String(confidence)],
    data: { stopping },
  });
}

/** Without `commit`, it is a preview. */
function stop(flags: Input, context: Context, commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const stopping = await checkMayStop(library, flags);
    const undecided = await library.votes.undecided("screening");
    const unread = undecided.filter(({ votes }) => votes.length === 0);
    const { recall, confidence, p } = stopping;
    const decision = {
      status: "rejected",
      stage: "screening",
      reason: `Stopping test (recall ${recall}, confidence ${confidence}, ${formatP(p ?? 0)})`,
      note: null,
      actor: flags.by,
      source: STOP_SOURCE,
      proposer: null,
    } as const;
    await commit?.library.screening.addDecisions(
      unread.map(({ key }) => ({ ...decision, paper: key, decided_at: commit.runInfo.at })),
      commit.runInfo.run,
    );
    return { set_aside_count: unread.length, pending: undecided.length - unread.length, stopping };
  });
}

export default defineChange({
  name: "curate stop",
  summary: "End screening once the stopping test allows it, and set the unread papers aside",
  details:
    "The undecided papers that have no vote and no maybe are rejected, and PRISMA counts them as excluded by " +
    "automation. The test assumes that papers were read best first or at random. " +
    "curate reset --where decided_by:stop brings them back.",
  examples: ["b2g curate stop --by ana --preview", "b2g curate stop --recall 0.99 --by ana"],
  input,
  output,
  effects: WRITES,
  preview: stop,
  execute: stop,
});
