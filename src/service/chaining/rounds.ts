// Earlier chains: whether a new one repeats them, and what each added. Chaining is saturated when it stops adding
// relevant papers.

import * as z from "zod";
import { groupBy, sumBy } from "../../domain/common/collections.js";
import type { Search } from "../../domain/records/search.js";
import type { LibraryReader } from "../ports.js";

/**
 * A key that is equal for chains with the same settings. With `--since` it includes the date, because new citers appear
 * over time.
 */
const toSettingsKey = ({ source, searched_on, details = {} }: Search): string => {
  const { direction, depth, origins, max_citing, since } = details;
  return JSON.stringify([source, direction, depth, origins, max_citing, since, since ? searched_on : null]);
};

/** Whether an earlier chain had the same settings and was not cut short by `--max-candidates` or by the index. */
export async function wasChained(search: Search, { papers }: LibraryReader): Promise<boolean> {
  const key = toSettingsKey(search);
  return (await papers.searches()).some(
    (earlier) =>
      earlier.kind === "chain" &&
      earlier.cap === undefined &&
      !earlier.details?.shortfall &&
      toSettingsKey(earlier) === key,
  );
}

const round = z.object({
  iteration: z.int(),
  round: z.int(),
  new_candidates: z.int(),
  accepted: z.int(),
  undecided: z.int(),
  capped: z.boolean(),
});

export const saturation = z.object({
  rounds: z
    .array(round)
    .describe("Each chain so far, and how many of its new papers are accepted: the evidence for stopping"),
});

export const computeSaturation = async ({ chaining }: LibraryReader): Promise<z.output<typeof saturation>> => ({
  rounds: [...groupBy(await chaining.countRounds(), ({ iteration }) => iteration)].map(([iteration, indexes]) => ({
    iteration,
    round: indexes[0].round,
    new_candidates: sumBy(indexes, (index) => index.new_candidates),
    accepted: sumBy(indexes, (index) => index.accepted),
    undecided: sumBy(indexes, (index) => index.undecided),
    capped: indexes.some((index) => index.capped),
  })),
});
