import * as z from "zod";
import type { LibraryReader } from "../ports/library.js";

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
