import * as z from "zod";
import { STATES } from "../../domain/records/cycle.js";
import { defineListing, READS } from "../pipeline/command.js";
import { usageSchema } from "../pipeline/envelope-schema.js";
import { limit, limitToNumber } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";

export default defineListing({
  name: "read log",
  summary: "List the commands that made changes, oldest first",
  details: "Reads, previews and refused calls are not logged.",
  examples: ["b2g read log --limit 10"],
  input: z.object({ limit: limit("Only this many of the latest").default("all") }),
  output: z.object({
    runs: z.array(
      z.object({
        run: z.int(),
        command: z.string(),
        arguments: z.looseObject({}),
        actor: z.string().nullable(),
        at: z.string(),
        usage: usageSchema.nullable(),
        corpus_hash: z.string(),
        state: z.enum(STATES).nullable(),
        round: z.int(),
      }),
    ),
    count: z.int(),
    ...truncation,
  }),
  effects: READS,
  listing: { lists: ["runs"], offset: "within" },

  async run({ limit }, context) {
    const { runs, count } = await context.read(({ log }) => log.runs(limitToNumber(limit)));
    return { runs, count, ...truncatedIf(runs.length < count) };
  },
});
