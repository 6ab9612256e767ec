// Applies a sheet of suspected duplicates, as `curate merge` and `curate split` would.
import { distinct, groupBy } from "../../../domain/common/collections.js";
import { DisjointSets } from "../../../domain/common/disjoint-sets.js";
import { dataError } from "../../../domain/common/errors.js";
import { formatList } from "../../../domain/common/text.js";
import type { PaperRef } from "../../../domain/records/paper.js";
import { mergeOverrides, splitOverrides } from "../../duplicates/overrides.js";
import type { MergeOrSplit } from "../../duplicates/ports.js";
import type { Commit } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import type { LibraryReader } from "../../ports.js";
import type { PairRow } from "../ports.js";
import type { RowConflict } from "./apply-sheet.js";

type Pair = { row: number; a: PaperRef; b: PaperRef; same: boolean };

/** `pairs` can be applied, and `newPairs` are those of them that change something. */
export type PairOutcome = { pairs: Pair[]; newPairs: Pair[]; conflicts: RowConflict[]; unmatched: PairRow[] };

const toPairKey = (a: number, b: number): string => `${Math.min(a, b)} ${Math.max(a, b)}`;

async function matchPairs(library: LibraryReader, rows: readonly PairRow[]): Promise<PairOutcome> {
  const answered = rows.filter(({ same }) => same !== null);
  const matches = await library.papers.locate(answered.flatMap(({ ids }) => ids));
  const keptApart = new Set((await library.duplicates.keptApart()).map(({ a, b }) => toPairKey(a, b)));
  const outcome: PairOutcome = { pairs: [], newPairs: [], conflicts: [], unmatched: [] };
  for (const [at, given] of answered.entries()) {
    const sides = [matches[2 * at], matches[2 * at + 1]];
    if (sides.some((papers) => papers.length !== 1)) {
      outcome.unmatched.push(given);
      continue;
    }
    const [[a], [b]] = sides;
    const pair = { row: given.row, a, b, same: given.same === true };
    const stored = a.key === b.key ? true : keptApart.has(toPairKey(a.key, b.key)) ? false : undefined;
    if (stored === !pair.same) {
      const reason = stored
        ? "the sheet says different, but they were merged; curate split takes them apart"
        : "the sheet says same, but they were split; curate merge joins them";
      outcome.conflicts.push({ id: a.id, rows: [pair.row], kind: "later_decision", reason });
    } else outcome.pairs.push(pair);
    if (stored === undefined) outcome.newPairs.push(pair);
  }
  return outcome;
}

/** Groups the pairs' papers into works. Throws if a row keeps apart two papers that other rows join. */
function groupIntoWorks(pairs: readonly Pair[], path: string): number[][] {
  const keys = distinct(pairs.flatMap(({ a, b }) => [a.key, b.key]));
  const positions = new Map(keys.map((key, at) => [key, at]));
  const sets = new DisjointSets(keys.length);
  const findWork = (key: number): number => sets.root(positions.get(key) as number);
  for (const { a, b, same } of pairs) if (same) sets.join(findWork(a.key), findWork(b.key));
  const contradicted = pairs.find(({ a, b, same }) => !same && findWork(a.key) === findWork(b.key));
  if (!contradicted) return [...groupBy(keys, findWork).values()];
  const joining = pairs.filter(({ a, same }) => same && findWork(a.key) === findWork(contradicted.a.key));
  throw dataError(
    `Nothing was applied. In ${path}, row ${contradicted.row} says that two papers are different, but they are the same ` +
      `by ${formatList(joining.map(({ row }) => `row ${row}`))}. Correct one of those rows.`,
  );
}

async function planRegrouping(library: LibraryReader, pairs: Pair[], works: number[][]): Promise<MergeOrSplit> {
  const members = groupBy(await library.duplicates.members(works.flat()), ({ paper }) => paper);
  const listRecords = (paper: number): number[] => (members.get(paper) ?? []).map(({ key }) => key);
  return {
    parts: works.map((papers) => papers.flatMap(listRecords)),
    overrides: [
      ...works.flatMap((papers) => (papers.length > 1 ? mergeOverrides(papers.flatMap(listRecords)) : [])),
      ...pairs.flatMap(({ a, b, same }) => (same ? [] : splitOverrides(listRecords(a.key), listRecords(b.key)))),
    ],
  };
}

/** Merges the pairs marked `same`, and keeps those marked `different` apart. Without `commit`, it is a preview. */
export async function applyPairs(
  library: LibraryReader,
  rows: readonly PairRow[],
  path: string,
  context: Context,
  commit?: Commit,
): Promise<PairOutcome> {
  const outcome = await matchPairs(library, rows);
  const { newPairs } = outcome;
  if (newPairs.length === 0) return outcome;
  const works = groupIntoWorks(newPairs, path);
  const getState = await library.screening.states(works.flat());
  const opposed = works
    .map((keys) => keys.map(getState))
    .filter((papers) => ["accepted", "rejected"].every((status) => papers.some((paper) => paper.status === status)));
  if (opposed.length > 0) {
    const ids = formatList(opposed.map((papers) => papers.map(({ id }) => id).join(" with ")));
    context.warn(`Where an accepted paper is merged with a rejected one, the later decision stands: ${ids}.`);
  }
  await commit?.library.duplicates.apply(await planRegrouping(library, newPairs, works), commit.runInfo);
  return outcome;
}
