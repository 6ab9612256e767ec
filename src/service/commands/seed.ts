import * as z from "zod";
import { enter } from "../../domain/cycle.js";
import { defineChange, WRITES } from "../command.js";
import { text, texts } from "../flags.js";
import { fileReport, readExports } from "../seed/files.js";
import { referenceMatching } from "../seed/references.js";

export default defineChange({
  name: "seed",
  summary: "Add papers from a search, export files or ids",
  examples: [
    "b2g seed --from-file scopus.csv --label Scopus --searched-on 2026-11-30",
    "b2g seed --from-file exports/",
  ],
  input: z.object({
    from_file: texts("PATH", "Export files or folders of them; the format is found from the content").meta({
      alias: "--from-bib",
    }),
    label: text("NAME", "The database that the files come from, for the PRISMA report").optional(),
    searched_on: z.iso.date().optional().meta({ description: "The day of that search, YYYY-MM-DD", value: "DATE" }),
  }),
  output: z.object({
    records_read: z.int(),
    papers_added: z.int(),
    duplicates: z.int(),
    total_papers: z.int(),
    round: z.int(),
    reseeded: z.boolean(),
    references: referenceMatching.optional(),
    files: z.array(fileReport).optional(),
  }),
  effects: { ...WRITES, transition: "SEEDED" },

  async preview(input, context) {
    const { hauls, files } = await readExports(input, context);
    return context.read(async ({ intake, log }) => {
      const cycle = await log.cycle();
      return {
        ...(await intake.preview(hauls)),
        round: enter(cycle, "SEEDED").round,
        reseeded: cycle.state !== null,
        files,
      };
    });
  },

  compute: readExports,

  async execute(_, context, { library, stamp, before, after }, { hauls, files }) {
    const { hauls: stored, ...report } = await library.intake.add(hauls, stamp);
    for (const [at, { repeated }] of stored.entries()) {
      if (repeated)
        context.warn(`${hauls[at].search.name} holds an export that was already imported; it is counted once.`);
    }
    const references = await library.tallies.referenceMatching();
    return { ...report, round: after.round, reseeded: before.state !== null, references, files };
  },
});
