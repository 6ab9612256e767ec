// What `read progress` and `curate stop` share: the flags and the result of the stopping test.
import * as z from "zod";
import { type StoppingTarget, type StoppingTest, testStopping } from "../../../domain/ranking/stopping.js";
import type { LibraryReader } from "../../ports.js";

export const stoppingFlags = {
  recall: z.number().gt(0).max(1).default(0.95).meta({
    description: "The share of all relevant papers that must have been found, from 0 to 1",
    value: "SHARE",
  }),
  confidence: z
    .number()
    .gt(0)
    .max(0.9999)
    .default(0.95)
    .meta({ description: "How sure the stopping test must be of that, from 0 to 1", value: "SHARE" }),
};

export const stoppingTest = z.object({
  recall: z.number(),
  confidence: z.number(),
  p: z
    .number()
    .nullable()
    .describe("For the hypothesis that the recall is missed. Null while none is accepted, and at later stages"),
  can_stop: z.boolean().describe("The test assumes that papers were read best first or at random"),
});

export async function runStoppingTest({ votes }: LibraryReader, target: StoppingTarget): Promise<StoppingTest> {
  const { accepted, undecided } = await votes.screeningOrder();
  return testStopping(accepted, undecided, target);
}
