import * as z from "zod";
import { defineQuery, READS } from "../../pipeline/command.js";
import { protocolSchema } from "./protocol.js";

export default defineQuery({
  name: "read protocol",
  summary: "Show the review's protocol",
  examples: ["b2g read protocol"],
  input: z.object({}),
  output: z.object({
    protocol: protocolSchema.nullable().describe("Null if none was stored. Keys that it left out have their defaults"),
    version: z.int().nullable(),
    stored_at: z.string().nullable(),
  }),
  effects: READS,
  run: (_, context) =>
    context.read(
      async ({ screening }) => (await screening.protocol()) ?? { protocol: null, version: null, stored_at: null },
    ),
});
