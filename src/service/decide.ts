import * as z from "zod";
import { STAGES, type Status } from "../domain/decision.js";
import { type Declared, defineChange, WRITES } from "./command.js";
import { actor, choice, paperNames, text } from "./flags.js";
import { namedPapers } from "./named-papers.js";

const input = z.object({
  ids: paperNames("The papers"),
  reason: text("TEXT", "Why; PRISMA counts full-text exclusions by reason").optional(),
  stage: choice(STAGES, "The stage of screening").default("screening"),
  by: actor().optional(),
});

type Decided<Count extends string> = Record<Count, number> & { ids: string[]; preview?: true };

/** `curate accept`, `reject` and `reset` differ only in the status that they give. */
export function defineDecision<Count extends string>(
  status: Status,
  count: Count,
  description: { name: string; summary: string; examples: string[] },
): Declared<z.input<typeof input> & { preview?: boolean }, Decided<Count>> {
  const report = (papers: { id: string }[]) => ({ [count]: papers.length, ids: papers.map(({ id }) => id) });
  return defineChange({
    ...description,
    input,
    output: z.looseObject({ [count]: z.int(), ids: z.array(z.string()) }).strict() as z.ZodType<object>,
    effects: WRITES,
    preview: ({ ids }, context) => context.read(async (library) => report(await namedPapers(library, ids))),
    async execute({ ids, reason, stage, by }, _, { library, stamp }) {
      const papers = await namedPapers(library, ids);
      const decision = {
        status,
        stage,
        reason: reason ?? null,
        note: null,
        actor: by ?? null,
        source: "command",
        proposer: null,
      };
      await library.decisions.add(
        papers.map(({ key }) => ({ ...decision, paper: key, decided_at: stamp.at })),
        stamp.run,
      );
      return report(papers);
    },
  }) as never;
}
