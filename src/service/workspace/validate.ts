import * as z from "zod";
import { dataError } from "../../domain/common/errors.js";
import { formatCount } from "../../domain/common/text.js";
import { defineQuery, READS } from "../pipeline/command.js";
import { toggle } from "../pipeline/flags.js";

export default defineQuery({
  name: "validate",
  summary: "Check the library's integrity",
  details:
    "A failed check gives exit code 2, and is listed in data.issues. A missing title, year or author is only a warning.",
  examples: ["b2g validate", "b2g validate --deep"],
  input: z.object({
    deep: toggle("Also compute the papers and citations afresh from the records, and compare; as slow as an import"),
  }),
  output: z.object({
    valid: z.boolean(),
    total_papers: z.int(),
    issues: z.array(z.object({ check: z.string(), count: z.int(), message: z.string() })),
  }),
  effects: READS,

  run: ({ deep }, context) =>
    context.read(async ({ integrity, papers }) => {
      const issues = await integrity.findViolations();
      const total_papers = await papers.count();
      for (const [field, count] of Object.entries(await integrity.countIncompletePapers())) {
        if (count > 0) context.warn(`${formatCount(count, "paper has", "papers have")} no ${field}.`);
      }
      if (deep && issues.length === 0) issues.push(...(await integrity.compareWithRebuild()));
      const data = { valid: issues.length === 0, total_papers, issues };
      if (data.valid) return data;
      const broken = issues.map(({ message }) => message).join(" ");
      throw dataError(`The library is not sound. ${broken} Restore a snapshot, or put back a copy of library.duckdb.`, {
        data,
        fix: ["snapshot", "list"],
      });
    }),
});
