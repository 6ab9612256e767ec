// The schema of the searches that `read prisma` lists, with the details needed to report each one.
import * as z from "zod";
import { COUNTED_AS } from "../records/search.js";
import { shortfall } from "../records/shortfall.js";

export const chainReport = z.object({
  iteration: z.int(),
  direction: z.string().nullable().catch(null),
  depth: z.int().nullable().catch(null),
  since: z.string().nullable().catch(null),
  origins: z.array(z.string()).catch([]).describe("The papers that it started from"),
  already_in_library: z.int().catch(0),
  left_out: z.int().catch(0).describe("Works that --max-candidates cut"),
  citers_capped: z.int().catch(0).describe("Origins whose citers --max-citing cut"),
  not_found: z.int().catch(0),
  unchecked: z.int().catch(0).describe("Cited ids that were missing from a batch, and not looked up singly"),
  new_candidates: z.int(),
  accepted: z.int(),
  undecided: z.int(),
});

export const searchReport = z.object({
  search: z.int(),
  kind: z.enum(["equation", "file", "ids", "chain"]),
  query: z.string().describe("The equation as typed, or the file's name"),
  executed_query: z.string().nullable(),
  translation_report: z.array(z.string()),
  source: z.string().describe("The database"),
  platform: z.string().nullable(),
  strategy: z.string().nullable().describe("The search behind a file, verbatim"),
  reported_hits: z.int().nullable().describe("The hits that the database showed for the whole group"),
  counted_as: z.enum(COUNTED_AS),
  group: z.int().describe("The same for the files of one search: the number of the first"),
  read_from: z.string().describe("The index, the path of local works, or the file's format"),
  date: z.string().nullable().describe("The day of the search; for a file, only if --searched-on gave it"),
  imported_on: z.string(),
  round: z.int(),
  hits: z.int().nullable().describe("Matches at the source, before any cap"),
  records: z.int().describe("How many of them were retrieved"),
  cap: z.int().nullable(),
  capped: z.boolean(),
  shortfall: shortfall.optional(),
  chain: chainReport.optional(),
});
export type SearchReport = z.output<typeof searchReport>;
