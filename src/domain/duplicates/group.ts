import { distinct, distinctBy, groupBy } from "../common/collections.js";
import { compareText } from "../common/text.js";
import type { Status } from "../records/decision.js";
import type { SourceRecord } from "../records/record.js";
import { DuplicateGroups } from "./duplicate-groups.js";
import { type NormalizedRecord, normalizeRecord } from "./field-agreement.js";
import { MATCH_RULES, type MatchResult, matchRecords } from "./match.js";
import { pairsIn } from "./pairs.js";

/** `digest` is the hash of the record, `keys` its `blockKeys`, and `status` that of the paper it is in now. */
export type GroupingItem = { record: SourceRecord; digest: string; status: Status; keys: string[] };
/** The user's word, from `curate merge` or `curate split`. */
export type DuplicateOverride = { same: boolean; a: number; b: number };
export type SuspectedPair = { a: number; b: number; reason: string };
export type Grouping = { groups: number[][]; suspected: SuspectedPair[] };

type Candidate = { a: number; b: number } & Pick<MatchResult, "rule" | "suspectReason">;

/** A work is checked for fitting two others among this many of its matches. */
const RIVALS = 16;

/** The latest verdict first, so that an earlier one stands only where it does not contradict a later one. */
function applyOverrides(works: DuplicateGroups, verdicts: DuplicateOverride[]): void {
  for (const { same, a, b } of verdicts.toReversed()) {
    if (works.of(a) === works.of(b)) continue;
    if (!same) works.keepApart(a, b);
    else if (!works.areKeptApart(a, b)) works.join(a, b);
  }
}

/** Equal records, and records of one OpenAlex id, need no comparing. */
function joinCopies(works: DuplicateGroups, items: GroupingItem[]): void {
  for (const keyOf of [(at: number) => items[at].digest, (at: number) => items[at].record.openalex]) {
    for (const [key, copies] of groupBy(items.keys(), keyOf)) {
      if (key === undefined || copies.length === 1) continue;
      const firsts: number[] = [];
      for (const copy of copies) {
        const first = firsts.find(
          (other) => !works.areKeptApart(other, copy) && !works.areDecidedOppositely(other, copy),
        );
        if (first === undefined) firsts.push(copy);
        else works.join(first, copy);
      }
    }
  }
}

function findCandidates(
  works: DuplicateGroups,
  items: GroupingItem[],
  profileAt: (at: number) => NormalizedRecord,
): Candidate[] {
  const blocks = new Map<string, number[]>();
  for (const at of distinctBy([...items.keys()], (at) => `${works.of(at)} ${items[at].digest}`)) {
    for (const key of items[at].keys) blocks.get(key)?.push(at) ?? blocks.set(key, [at]);
  }
  const candidates = new Map<number, Candidate | undefined>();
  for (const [key, block] of blocks) {
    if (block.length === 1) continue;
    // A DOI on a handful of titles may be a mistake; on more, it is a supplement's.
    const oddDoi = key.startsWith("doi:") && block.length <= 3 ? "same DOI, but different titles" : undefined;
    for (const [a, b] of pairsIn(block, profileAt)) {
      const pair = a * items.length + b;
      if (works.of(a) === works.of(b) || (candidates.has(pair) && !oddDoi)) continue;
      const { rule, suspectReason = oddDoi } = matchRecords(profileAt(a), profileAt(b));
      candidates.set(pair, rule || suspectReason ? { a, b, rule, suspectReason } : undefined);
    }
  }
  return [...candidates.values()].filter((pair) => pair !== undefined).sort((x, y) => x.a - y.a || x.b - y.b);
}

/** Joins the matches of one rule. A work that fits two different works joins neither, though it may join its like. */
function joinMatches(works: DuplicateGroups, matches: Candidate[]): void {
  const open = matches.filter(({ a, b }) => works.of(a) !== works.of(b) && !works.differ(a, b));
  const ends = open.flatMap(({ a, b }) => [
    [works.of(a), works.of(b)],
    [works.of(b), works.of(a)],
  ]);
  const ambiguous = new Set<number>();
  for (const [work, links] of groupBy(ends, ([from]) => from)) {
    const fits = distinct(links.map(([, to]) => to)).slice(0, RIVALS);
    if (fits.some((one, at) => fits.slice(0, at).some((other) => works.areRivalsFor(work, one, other))))
      ambiguous.add(work);
  }
  const clear = open.filter(({ a, b }) => ambiguous.has(works.of(a)) === ambiguous.has(works.of(b)));
  for (const { a, b } of clear) {
    if (works.of(a) !== works.of(b) && !works.areDecidedOppositely(a, b) && !works.differ(a, b)) works.join(a, b);
  }
}

/** One suspicion for each pair of works, unless the user has told them apart. */
function suspicions(works: DuplicateGroups, candidates: Candidate[]): SuspectedPair[] {
  const open = candidates.filter(({ a, b }) => works.of(a) !== works.of(b) && !works.areKeptApart(a, b));
  const matchesFirst = [...open.filter(({ rule }) => rule), ...open.filter(({ rule }) => !rule)];
  return distinctBy(matchesFirst, ({ a, b }) => [works.of(a), works.of(b)].sort().join()).map(
    ({ a, b, rule, suspectReason }) => {
      if (!rule && suspectReason) return { a, b, reason: suspectReason };
      if (works.areDecidedOppositely(a, b))
        return { a, b, reason: "they match, but one is accepted and the other rejected" };
      return { a, b, reason: "they match, but one of them also fits a different paper" };
    },
  );
}

/**
 * Sorts records into works. Numbers are positions in `items`, and `verdicts` come oldest first.
 * The result depends neither on the order of the items nor on any that share no key or verdict with the others.
 */
export function groupRecords(items: GroupingItem[], verdicts: DuplicateOverride[]): Grouping {
  // Only records that something ties to another are looked at, in the order of their digests.
  const holders = new Map<string, number>();
  const tied = new Set(verdicts.flatMap(({ a, b }) => [a, b]));
  for (const [at, { keys }] of items.entries()) {
    for (const key of keys) {
      const first = holders.get(key);
      if (first === undefined) holders.set(key, at);
      else tied.add(first).add(at);
    }
  }
  const order = [...tied].sort(
    (a, b) => compareText(items[a].digest, items[b].digest) || compareText(items[a].status, items[b].status) || a - b,
  );
  const rankOf = new Map(order.map((at, rank) => [at, rank]));
  const rank = (at: number): number => rankOf.get(at) ?? -1;
  const ranked = order.map((at) => items[at]);

  const profiles = new Map<number, NormalizedRecord>();
  const profileAt = (at: number): NormalizedRecord =>
    remembered(profiles, at, () => normalizeRecord(ranked[at].record));
  const results = new Map<number, MatchResult>();
  const works = new DuplicateGroups(
    ranked.map(({ status }) => status),
    (a, b) =>
      remembered(results, Math.min(a, b) * ranked.length + Math.max(a, b), () =>
        matchRecords(profileAt(a), profileAt(b)),
      ),
  );

  applyOverrides(
    works,
    verdicts.map(({ same, a, b }) => ({ same, a: rank(a), b: rank(b) })),
  );
  joinCopies(works, ranked);
  const candidates = findCandidates(works, ranked, profileAt);
  for (const rule of MATCH_RULES)
    joinMatches(
      works,
      candidates.filter((pair) => pair.rule === rule),
    );
  return {
    groups: [...groupBy(items.keys(), (at) => (tied.has(at) ? order[works.of(rank(at))] : at)).values()],
    suspected: suspicions(works, candidates).map(({ a, b, reason }) => ({ a: order[a], b: order[b], reason })),
  };
}

function remembered<Value>(memory: Map<number, Value>, key: number, compute: () => Value): Value {
  const value = memory.get(key) ?? compute();
  memory.set(key, value);
  return value;
}
