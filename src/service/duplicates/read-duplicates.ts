import * as z from "zod";
import { distinct, groupBy } from "../../domain/common/collections.js";
import { PAPER_FIELDS, recordPositions } from "../papers/paper-fields.js";
import { defineListing, READS } from "../pipeline/command.js";
import { limit, limitToNumber } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";

const { id, title, year, authors, venue, doi, type, curation_status } = PAPER_FIELDS;
const paper = z.object({ id, title, year, authors, venue, doi, type, curation_status });
const foundRecord = recordPositions.element.extend({ title, year, venue, doi });

export default defineListing({
  name: "read duplicates",
  summary: "List merged records, and pairs of papers that may be one work",
  details: "Decide a suspected pair with curate merge or curate split. curate split also undoes a wrong merge.",
  examples: ["b2g read duplicates --limit 20"],
  input: z.object({ limit: limit("At most this many merged papers, and as many suspected pairs", 0).default("all") }),
  output: z.object({
    merged: z.array(z.object({ id, title, year, curation_status, records: z.array(foundRecord) })),
    suspected: z.array(z.object({ ids: z.array(z.string()), reason: z.string(), papers: z.array(paper) })),
    merged_count: z.int().describe("How many papers were found more than once, before --limit"),
    suspected_count: z.int().describe("How many pairs are suspected, before --limit"),
    ...truncation,
  }),
  effects: READS,
  listing: { lists: ["merged", "suspected"], offset: "after" },

  run: (flags, context) =>
    context.read(async ({ duplicates, papers }) => {
      const [allMerged, allSuspected] = [await duplicates.merged(), await duplicates.suspected()];
      const merged = allMerged.slice(0, limitToNumber(flags.limit));
      const suspected = allSuspected.slice(0, limitToNumber(flags.limit));
      const keys = distinct([...merged, ...suspected.flatMap(({ a, b }) => [a, b])]);
      const rows = await papers.list(["title", "year", "authors", "venue", "doi", "type", "curation_status"], { keys });
      const described = new Map(rows.map(({ key, ...fields }) => [key, fields]));
      const paperAt = (key: number): z.output<typeof paper> => described.get(key) as z.output<typeof paper>;
      const found = groupBy(await duplicates.foundRecords(merged), ({ paper }) => paper);
      return {
        merged: merged.map((key) => {
          const { id, title, year, curation_status } = paperAt(key);
          const records = (found.get(key) ?? []).map(({ paper: _, ...record }) => record);
          return { id, title, year, curation_status, records };
        }),
        suspected: suspected.map(({ a, b, reason }) => ({
          ids: [paperAt(a).id, paperAt(b).id],
          reason,
          papers: [paperAt(a), paperAt(b)],
        })),
        merged_count: allMerged.length,
        suspected_count: allSuspected.length,
        ...truncatedIf(merged.length < allMerged.length || suspected.length < allSuspected.length),
      };
    }),
});
