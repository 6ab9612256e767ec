import * as z from "zod";
import { groupBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import { type PaperRecord, splitPaper } from "../../domain/duplicates/split.js";
import { findNamedPapers } from "../papers/named-papers.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { actor, paperNames } from "../pipeline/flags.js";
import type { LibraryReader } from "../ports.js";
import { mergeOverrides, regroupedPaper, splitOverrides, withoutKey } from "./overrides.js";
import type { MergeOrSplit, PaperPair } from "./ports.js";

const input = z.object({ ids: paperNames("A merged paper, or a suspected pair"), by: actor().optional() });

const output = z.object({
  papers: z.array(regroupedPaper).describe("The papers that there are now, in place of those named"),
  split_ids: z.array(z.string()).describe("The papers that were taken apart"),
});

/** `ids` are the papers that are taken apart. `resolved` are the parts that no search found, by their lowest record. */
type Split = MergeOrSplit & { ids: string[]; resolved: number[] };

const listKeys = (records: readonly { key: number }[]): number[] => records.map(({ key }) => key);

async function planSplit(names: string[], library: LibraryReader, context: Context): Promise<Split> {
  const papers = await findNamedPapers(library, names);
  const byPaper = groupBy(await library.duplicates.members(listKeys(papers)), ({ paper }) => paper);
  const recordsOf = (paper: number): number[] => listKeys(byPaper.get(paper) ?? []);
  const areBothNamed = ({ a, b }: PaperPair): boolean => byPaper.has(a) && byPaper.has(b);

  // Two suspected duplicates that are named together each stay whole, also when the same call is made again.
  const suspected = (await library.duplicates.suspected()).filter(areBothNamed);
  const alreadySplit = (await library.duplicates.keptApart()).filter(areBothNamed);
  const paired = new Set([...suspected, ...alreadySplit].flatMap(({ a, b }) => [a, b]));
  const others = papers
    .filter(({ key }) => !paired.has(key))
    .map(({ key, id }) => ({ id, parts: splitPaper(byPaper.get(key) ?? []) }));
  const divided = others.filter(({ parts }) => parts.length > 1);

  const whole = others.filter(({ parts }) => parts.length === 1).map(({ id }) => id);
  const complaint = `Nothing to split in ${formatList(whole)}: a paper needs two records that differ, or a suspected duplicate named with it.`;
  if (whole.length === papers.length) throw dataError(complaint, { fix: ["read", "duplicates"] });
  if (whole.length > 0) context.warn(complaint);

  const splitApart = (parts: number[][]): DuplicateOverride[] =>
    parts.flatMap((part, at) => [...mergeOverrides(part), ...splitOverrides(part, parts.slice(0, at).flat())]);
  const wasFound = (part: readonly PaperRecord[]): boolean => part.some(({ arrival }) => arrival === "found");
  return {
    ids: divided.map(({ id }) => id),
    parts: [...[...paired].map(recordsOf), ...others.flatMap(({ parts }) => parts.map(listKeys))],
    overrides: [
      ...suspected.flatMap(({ a, b }) => splitOverrides(recordsOf(a), recordsOf(b))),
      ...divided.flatMap(({ parts }) => splitApart(parts.map(listKeys))),
    ],
    resolved: divided
      .filter(({ parts }) => parts.some(wasFound))
      .flatMap(({ parts }) => parts.filter((part) => !wasFound(part)).map((part) => Math.min(...listKeys(part)))),
  };
}

/** Without `commit`, it is a preview. */
function split(
  { ids, by }: z.output<typeof input>,
  context: Context,
  commit?: Commit,
): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const plan = await planSplit(ids, library, context);
    const papers = await (commit?.library.duplicates.apply(plan, commit.runInfo) ?? library.duplicates.preview(plan));
    // The decision was about the paper that the search found, not about the work that --resolve took for it.
    const toReset = papers.filter(
      ({ key, curation_status }) => plan.resolved.includes(key) && curation_status !== "candidate",
    );
    const reset = {
      status: "candidate",
      stage: "screening",
      reason: null,
      note: null,
      source: "split",
      proposer: null,
    } as const;
    await commit?.library.screening.addDecisions(
      toReset.map(({ key }) => ({ ...reset, paper: key, actor: by ?? null, decided_at: commit.runInfo.at })),
      commit.runInfo.run,
    );
    for (const paper of toReset) paper.curation_status = "candidate";
    return { papers: papers.map(withoutKey), split_ids: plan.ids };
  });
}

export default defineChange({
  name: "curate split",
  summary: "Declare that records are different works",
  details:
    "A paper made by curate merge goes back to the papers that it was made of; any other is split into its records. " +
    "Each keeps the decisions made while it was in the library. From a paper that was found once, it splits off the " +
    "record that --resolve attached, as an undecided paper. Two suspected duplicates, named together, stay " +
    "whole and are suspected no more. Later imports respect the split; curate merge undoes it.",
  examples: ["b2g curate split --ids 10.5555/fen.7"],
  input,
  output,
  effects: { ...WRITES, idempotent: false },

  preview: (flags, context) => split(flags, context),
  execute: (flags, context, commit) => split(flags, context, commit),
});
