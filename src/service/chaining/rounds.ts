import * as z from "zod";
import type { Search } from "../../domain/records/search.js";
import type { LibraryReader } from "../ports.js";

/** `--since` asks what has appeared, so on another day it is another question. */
const questionOf = ({ source, searched_on, details = {} }: Search): string => {
  const { direction, depth, origins, max_citing, since } = details;
  return JSON.stringify([source, direction, depth, origins, max_citing, since, since ? searched_on : null]);
};

/** Whether an earlier chain asked the same, and kept all that it found. */
export async function wasChained(search: Search, { papers: provenance }: LibraryReader): Promise<boolean> {
  const question = questionOf(search);
  return (await provenance.searches()).some(
    (earlier) => earlier.kind === "chain" && earlier.cap === undefined && questionOf(earlier) === question,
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
    .describe("Each chain so far, and how many of its finds are accepted: the evidence for stopping"),
});

export const computeSaturation = async ({ chaining }: LibraryReader): Promise<z.output<typeof saturation>> => ({
  rounds: (await chaining.saturation()).map(({ search: _, ...round }) => round),
});
