import { groupBy } from "../collections.js";
import type { Status } from "../decision.js";
import { DisjointSets } from "../disjoint-sets.js";
import type { SourceRecord } from "../record.js";

export type Item = { record: SourceRecord; digest: string; status: Status; keys: string[] };
export type Verdict = { same: boolean; a: number; b: number };
export type Suspicion = { a: number; b: number; reason: string };
export type Grouping = { groups: number[][]; suspected: Suspicion[] };

/** Sorts records into works. Numbers are positions in `items`. */
export function groupRecords(items: Item[], verdicts: Verdict[]): Grouping {
  const sets = new DisjointSets(items.length);
  const firstWith = new Map<string, number>();
  for (const [at, { record, digest }] of items.entries()) {
    for (const key of [digest, record.doi, record.openalex]) {
      if (key) sets.join(at, firstWith.get(key) ?? at);
      if (key) firstWith.set(key, at);
    }
  }
  for (const { same, a, b } of verdicts) if (same) sets.join(a, b);
  return { groups: [...groupBy(items.keys(), (at) => sets.root(at)).values()], suspected: [] };
}
