// Earlier chains: whether a new one repeats them, and what each added. Chaining is saturated when it stops adding
// relevant papers.

import * as z from "zod";
import type { Search } from "../../domain/records/search.js";
import type { LibraryReader } from "../ports.js";

/**
 * A key that is equal for chains with the same settings. With `--since` it includes the date, because new citers appear
 * over time.
 */
const settingsKey = ({ source, searched_on, details = {} }: Search): string => {
  const { direction, depth, origins, max_citing, since } = details;
  return JSON.stringify([source, direction, depth, origins, max_citing, since, since ? searched_on : null]);
};

/** Whether an earlier chain had the same settings and was not cut short by `--max-candidates`. */
export async function wasChained(search: Search, { papers }: LibraryReader): Promise<boolean> {
  const key = settingsKey(search);
  return (await papers.searches()).some(
    (earlier) => earlier.kind === "chain" && earlier.cap === undefined && settingsKey(earlier) === key,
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
  rounds: (await chaining.countRounds()).map(({ search: _, ...round }) => round),
});
