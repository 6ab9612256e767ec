import * as z from "zod";
import { groupBy, sumBy } from "../../../domain/common/collections.js";
import { compareText, formatCount, formatList } from "../../../domain/common/text.js";
import { STAGES, type Stage } from "../../../domain/records/decision.js";
import { measureAgreement } from "../../../domain/screening/agreement.js";
import type { Protocol } from "../../../domain/screening/protocol.js";
import { hasSeveralScreeners } from "../../../domain/screening/protocol.js";
import { awaits, compareStages, outcomeAt, type StatusAndStage } from "../../../domain/screening/stages.js";
import { isAgreed, type StoredVote, toVoterKey } from "../../../domain/screening/votes.js";
import { defineQuery, READS } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import { choice } from "../../pipeline/flags.js";
import type { LibraryReader } from "../../ports.js";
import { readProtocolOrDefault } from "../protocol/protocol.js";
import { suggestNextCommand } from "./next-step.js";
import { runStoppingTest, stoppingFlags, stoppingTest } from "./stopping.js";

const output = z.object({
  stage: z.enum(STAGES),
  total: z.int().describe("Papers that have reached the stage"),
  decided: z.int(),
  pending: z.int().describe("Undecided papers, those in conflict included"),
  conflicts: z.int(),
  screeners: z.array(z.object({ name: z.string(), voted: z.int().describe("Papers; rulings are not counted") })),
  agreement: z
    .object({
      papers: z.int().describe("Papers that two or more people voted on"),
      percent: z.number().describe("Of those papers, from 0 to 100"),
      kappa: z
        .number()
        .nullable()
        .describe("Cohen's; of more than two people, the mean of all pairs. Null where undefined"),
    })
    .nullable()
    .describe("Of each person's first vote"),
  stopping: stoppingTest,
  next_command: z.string(),
});

/** How many papers each person has voted on or, as the only screener, decided. */
async function countScreeners(
  library: LibraryReader,
  stage: Stage,
  votes: readonly StoredVote[],
): Promise<z.output<typeof output>["screeners"]> {
  const entries = [
    ...votes.flatMap(({ voter, paper, isVoid }) => (voter === null || isVoid ? [] : { actor: voter, paper })),
    ...(await library.votes.listOwnDecisions(stage)),
  ];
  return [...groupBy(entries, ({ actor }) => toVoterKey(actor))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, own]) => ({ name: own[0].actor.trim(), voted: new Set(own.map(({ paper }) => paper)).size }));
}

/** A merge or a new protocol decides nothing, so a paper can have enough agreeing votes and be on nobody's sheet. */
async function warnOfAgreedPapers(
  library: LibraryReader,
  stage: Stage,
  protocol: Protocol,
  context: Context,
): Promise<void> {
  const agreed = (await library.votes.undecided(stage)).filter(({ votes }) =>
    isAgreed(votes, stage, protocol.screeners[stage]),
  );
  if (agreed.length === 0) return;
  const papers = await library.papers.list([], { keys: agreed.map(({ key }) => key) });
  context.warn(
    `After a merge or a new protocol, ${formatCount(papers.length, "undecided paper has", "undecided papers have")} ` +
      `enough votes that agree: ${formatList(papers.map(({ id }) => id))}. The next vote decides, even a repeated one.`,
  );
}

export default defineQuery({
  name: "read progress",
  summary: "Show how far screening is, how well screeners agree, and whether it may stop",
  examples: ["b2g read progress", "b2g read progress --stage fulltext", "b2g read progress --recall 0.9"],
  input: z.object({ stage: choice(STAGES, "The stage of screening").default("screening"), ...stoppingFlags }),
  output,
  effects: READS,

  run: ({ stage, recall, confidence }, context) =>
    context.read(async (library) => {
      const protocol = await readProtocolOrDefault(library);
      const statusCounts = await library.papers.countByStatus();
      const count = (test: (paper: StatusAndStage) => boolean): number =>
        sumBy(statusCounts.filter(test), ({ papers }) => papers);
      const pending = count((paper) => awaits(paper, stage));
      const decided = count(
        (paper) => compareStages(paper.stage, stage) >= 0 && outcomeAt(paper, stage) !== "candidate",
      );
      const votes = await library.votes.list({ stage });
      const hasVoting = hasSeveralScreeners(protocol, stage) || votes.some(({ choice }) => choice !== "maybe");
      if (hasVoting) await warnOfAgreedPapers(library, stage, protocol, context);
      return {
        stage,
        total: decided + pending,
        decided,
        pending,
        conflicts: (await library.votes.conflicts(stage)).length,
        screeners: await countScreeners(library, stage, votes),
        agreement: hasVoting ? measureAgreement(votes) : null,
        stopping:
          stage === "screening"
            ? await runStoppingTest(library, { recall, confidence })
            : { recall, confidence, p: null, can_stop: false },
        next_command: context.commandLine(...(await suggestNextCommand(library, [{ stage }]))),
      };
    }),
});
