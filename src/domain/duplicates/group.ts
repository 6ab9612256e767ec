// Groups records into papers. It reads only the records and the stored overrides, never a screening decision.
import { distinct, distinctBy, groupBy, memoize } from "../common/collections.js";
import { compareText } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { DuplicateGroups } from "./duplicate-groups.js";
import { type NormalizedRecord, normalizeRecord } from "./field-agreement.js";
import { type MatchResult, matchRecords } from "./match.js";
import { listPairsToCompare } from "./pairs.js";
import { MATCH_BASES } from "./rules.js";

/** `digest` is the hash of the record, and `keys` are its `computeBlockKeys`. */
export type GroupingItem = { record: SourceRecord; digest: string; keys: string[] };

/**
 * A stored merge or split of two records, which outranks the matching rules. One without a `reason` is the user's,
 * from `curate merge` or `curate split`. One with a `reason` was stored by b2g to leave an existing paper as it was;
 * see `keep-papers.ts`.
 */
export type DuplicateOverride = { same: boolean; a: number; b: number; reason?: string };
export type SuspectedPair = { a: number; b: number; reason: string };
export type Grouping = { groups: number[][]; suspected: SuspectedPair[] };

/** Two records that match by a rule, or that may be duplicates. */
type CandidatePair = { a: number; b: number; sameDoi: boolean } & Pick<MatchResult, "rule" | "suspectReason">;

/** Only this many of a group's matches are checked for conflicts among them, since that check is quadratic. */
const MOST_RIVALS = 16;

/** Applies the latest override first, so that an earlier one counts only where no later one contradicts it. */
function applyOverrides(groups: DuplicateGroups, overrides: DuplicateOverride[]): void {
  for (const { same, a, b, reason } of overrides.toReversed()) {
    if (groups.of(a) === groups.of(b)) continue;
    if (!same) groups.keepApart(a, b, reason);
    else if (!groups.areKeptApart(a, b)) groups.join(a, b);
  }
}

/** Merges equal records, and records with one OpenAlex id, without comparing their fields. */
function joinCopies(groups: DuplicateGroups, items: GroupingItem[]): void {
  for (const keyOf of [(at: number) => items[at].digest, (at: number) => items[at].record.openalex]) {
    for (const [key, copies] of groupBy(items.keys(), keyOf)) {
      if (key === undefined || copies.length === 1) continue;
      const firsts: number[] = [];
      for (const copy of copies) {
        const first = firsts.find((other) => !groups.areKeptApart(other, copy));
        if (first === undefined) firsts.push(copy);
        else groups.join(first, copy);
      }
    }
  }
}

/** Compares the records that share a block key. */
function findCandidates(
  groups: DuplicateGroups,
  items: GroupingItem[],
  normalized: (at: number) => NormalizedRecord,
): CandidatePair[] {
  const blocks = new Map<string, number[]>();
  for (const at of distinctBy([...items.keys()], (at) => `${groups.of(at)} ${items[at].digest}`)) {
    for (const key of items[at].keys) blocks.get(key)?.push(at) ?? blocks.set(key, [at]);
  }
  const candidates = new Map<number, CandidatePair | undefined>();
  for (const [key, block] of blocks) {
    if (block.length === 1) continue;
    // One DOI on two or three titles may be a mistake. On more, it is the DOI of a whole supplement.
    const sharedDoi = key.startsWith("doi:") && block.length <= 3 ? "same DOI, but different titles" : undefined;
    for (const [a, b] of listPairsToCompare(block, normalized)) {
      const pair = a * items.length + b;
      if (groups.of(a) === groups.of(b) || (candidates.has(pair) && !sharedDoi)) continue;
      const { rule, agreement, suspectReason: reason } = matchRecords(normalized(a), normalized(b));
      const suspectReason = reason ?? (agreement.doi ? sharedDoi : undefined);
      candidates.set(
        pair,
        rule || suspectReason ? { a, b, rule, suspectReason, sameDoi: agreement.doi === true } : undefined,
      );
    }
  }
  return [...candidates.values()].filter((pair) => pair !== undefined).sort((x, y) => x.a - y.a || x.b - y.b);
}

/**
 * Merges the pairs that one rule matched. A group that matches two conflicting groups is ambiguous, and merges only
 * with other ambiguous groups.
 */
function joinMatches(groups: DuplicateGroups, matches: CandidatePair[]): void {
  const open = matches.filter(({ a, b }) => groups.of(a) !== groups.of(b) && !groups.differ(a, b));
  const ends = open.flatMap(({ a, b }) => [
    [groups.of(a), groups.of(b)],
    [groups.of(b), groups.of(a)],
  ]);
  const ambiguous = new Set<number>();
  for (const [group, links] of groupBy(ends, ([from]) => from)) {
    const matched = distinct(links.map(([, to]) => to)).slice(0, MOST_RIVALS);
    if (matched.some((one, at) => matched.slice(0, at).some((other) => groups.areRivalsFor(group, one, other))))
      ambiguous.add(group);
  }
  const clear = open.filter(({ a, b }) => ambiguous.has(groups.of(a)) === ambiguous.has(groups.of(b)));
  // A record that matches two papers which are kept apart joins the one with its DOI.
  clear.sort((x, y) => Number(y.sameDoi) - Number(x.sameDoi));
  for (const { a, b } of clear) if (groups.of(a) !== groups.of(b) && !groups.differ(a, b)) groups.join(a, b);
}

/** One pair of records for each two groups that may be one work, unless the user has split those groups. */
function listSuspected(groups: DuplicateGroups, candidates: CandidatePair[]): SuspectedPair[] {
  const open = candidates.filter(({ a, b }) => groups.of(a) !== groups.of(b) && !groups.areSplitByUser(a, b));
  const matchesFirst = [...open.filter(({ rule }) => rule), ...open.filter(({ rule }) => !rule)];
  return distinctBy(matchesFirst, ({ a, b }) => [groups.of(a), groups.of(b)].sort().join()).map(
    ({ a, b, rule, suspectReason }) => {
      if (!rule && suspectReason) return { a, b, reason: suspectReason };
      const [split] = groups.splitsBetween(a, b);
      return { a, b, reason: `they match, but ${split?.reason ?? "one of them also fits a different paper"}` };
    },
  );
}

/**
 * Numbers are positions in `items`, and `overrides` come oldest first. The result does not depend on the order of
 * the items. A record's group depends only on the records that block keys and overrides connect it with.
 */
export function groupRecords(items: GroupingItem[], overrides: DuplicateOverride[]): Grouping {
  // Most records share no key with another and need no work. The rest are taken in the order of their digests.
  const firstWithKey = new Map<string, number>();
  const connected = new Set(overrides.flatMap(({ a, b }) => [a, b]));
  for (const [at, { keys }] of items.entries()) {
    for (const key of keys) {
      const first = firstWithKey.get(key);
      if (first === undefined) firstWithKey.set(key, at);
      else connected.add(first).add(at);
    }
  }
  const order = [...connected].sort((a, b) => compareText(items[a].digest, items[b].digest) || a - b);
  const ranks = new Map(order.map((at, rank) => [at, rank]));
  const rank = (at: number): number => ranks.get(at) ?? -1;
  const ranked = order.map((at) => items[at]);

  const normalizedRecords = new Map<number, NormalizedRecord>();
  const normalized = (at: number): NormalizedRecord =>
    memoize(normalizedRecords, at, () => normalizeRecord(ranked[at].record));
  const results = new Map<number, MatchResult>();
  const groups = new DuplicateGroups(ranked.length, (a, b) =>
    memoize(results, Math.min(a, b) * ranked.length + Math.max(a, b), () => matchRecords(normalized(a), normalized(b))),
  );

  applyOverrides(
    groups,
    overrides.map((override) => ({ ...override, a: rank(override.a), b: rank(override.b) })),
  );
  joinCopies(groups, ranked);
  const candidates = findCandidates(groups, ranked, normalized);
  for (const basis of MATCH_BASES)
    joinMatches(
      groups,
      candidates.filter((pair) => pair.rule?.basis === basis),
    );
  return {
    groups: [...groupBy(items.keys(), (at) => (connected.has(at) ? order[groups.of(rank(at))] : at)).values()],
    suspected: listSuspected(groups, candidates).map(({ a, b, reason }) => ({ a: order[a], b: order[b], reason })),
  };
}
