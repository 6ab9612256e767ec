import * as z from "zod";
import { dataError } from "../../domain/common/errors.js";
import { counted } from "../../domain/common/text.js";
import { defineQuery, READS } from "../pipeline/command.js";

export default defineQuery({
  name: "validate",
  summary: "Check the library's integrity",
  details:
    "A broken invariant is exit 2, and is listed in data.issues. A missing title, year or author is only a warning.",
  examples: ["b2g validate"],
  input: z.object({}),
  output: z.object({
    valid: z.boolean(),
    total_papers: z.int(),
    issues: z.array(z.object({ check: z.string(), count: z.int(), message: z.string() })),
  }),
  effects: READS,

  run: (_, context) =>
    context.read(async ({ integrity, papers }) => {
      const issues = await integrity.violations();
      const data = { valid: issues.length === 0, total_papers: await papers.count(), issues };
      for (const [field, count] of Object.entries(await integrity.thinPapers())) {
        if (count > 0) context.warn(`${counted(count, "paper has", "papers have")} no ${field}.`);
      }
      if (data.valid) return data;
      const broken = issues.map(({ message }) => message).join(" ");
      throw dataError(`The library is not sound. ${broken} Restore a snapshot, or put back a copy of library.duckdb.`, {
        data,
        fix: ["snapshot", "list"],
      });
    }),
});
