import * as z from "zod";
import { groupBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { listed } from "../../domain/common/text.js";
import { splitPaper } from "../../domain/duplicates/split.js";
import { namedPapers } from "../papers/named-papers.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { actor, paperNames } from "../pipeline/flags.js";
import type { LibraryReader } from "../ports.js";
import { type Correction, mergeOverrides, regroupedPaper, splitOverrides } from "./overrides.js";
import type { PaperPair, RegroupedPaper } from "./ports.js";

const output = z.object({
  papers: z.array(regroupedPaper).describe("The papers that there are now, in place of those named"),
  split_ids: z.array(z.string()).describe("The papers that were taken apart"),
});

async function correctionFor(names: string[], library: LibraryReader, context: Context): Promise<Correction> {
  const papers = await namedPapers(library, names);
  const members = await library.duplicates.members(papers.map(({ key }) => key));
  const byPaper = groupBy(members, ({ paper }) => paper);
  const membersOf = (paper: number): typeof members => byPaper.get(paper) ?? [];
  const bothNamed = ({ a, b }: PaperPair): boolean => byPaper.has(a) && byPaper.has(b);

  // Papers named beside their suspected twin stay whole, also when the same call is made again.
  const twins = (await library.duplicates.suspected()).filter(bothNamed);
  const settled = (await library.duplicates.keptApart()).filter(bothNamed);
  const paired = new Set([...twins, ...settled].flatMap(({ a, b }) => [a, b]));
  const others = papers
    .filter(({ key }) => !paired.has(key))
    .map(({ key, id }) => ({ id, parts: splitPaper(membersOf(key)) }));
  const divided = others.filter(({ parts }) => parts.length > 1);

  const whole = others.filter(({ parts }) => parts.length === 1).map(({ id }) => id);
  const complaint = `Nothing to split in ${listed(whole)}: a paper needs two records that differ, or a suspected duplicate named with it.`;
  if (whole.length === papers.length) throw dataError(complaint, { fix: ["read", "duplicates"] });
  if (whole.length > 0) context.warn(complaint);

  const verdicts = [
    ...twins.flatMap(({ a, b }) => splitOverrides(membersOf(a), membersOf(b))),
    ...divided.flatMap(({ parts }) =>
      parts.flatMap((part, at) => [...mergeOverrides(part), ...splitOverrides(part, parts.slice(0, at).flat())]),
    ),
  ];
  return { ids: divided.map(({ id }) => id), records: members.map(({ key }) => key), verdicts };
}

const report = ({ ids }: Correction, papers: RegroupedPaper[]): z.output<typeof output> => ({ papers, split_ids: ids });

export default defineChange({
  name: "curate split",
  summary: "Declare that records are different works",
  details:
    "A paper made by curate merge goes back to the papers that it was made of; any other falls into its records. " +
    "Each keeps the decisions made while it was in the library. Two suspected duplicates, named together, stay " +
    "whole and are suspected no more. Later imports respect the split; curate merge undoes it.",
  examples: ["b2g curate split --ids 10.5555/fen.7"],
  input: z.object({ ids: paperNames("A merged paper, or a suspected pair"), by: actor().optional() }),
  output,
  effects: { ...WRITES, idempotent: false },

  preview: ({ ids }, context) =>
    context.read(async (library) => {
      const split = await correctionFor(ids, library, context);
      return report(split, await library.duplicates.preview(split.records, split.verdicts));
    }),

  async execute({ ids }, context, { library, runInfo }) {
    const split = await correctionFor(ids, library, context);
    return report(split, await library.duplicates.addOverrides(split.records, split.verdicts, runInfo));
  },
});
