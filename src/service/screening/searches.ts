import * as z from "zod";
import type { Database } from "../../domain/record.js";
import type { StoredSearch } from "../../domain/search.js";
import type { ChainRoundCounts } from "../ports/chaining.js";

const chainReport = z.object({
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
  read_from: z.string().describe("openalex, the path of local works, or the file's format"),
  date: z.string().nullable().describe("The day of the search; for a file, only if --searched-on gave it"),
  imported_on: z.string(),
  round: z.int(),
  hits: z.int().nullable().describe("Matches at the source, before any cap"),
  records: z.int().describe("How many of them were retrieved"),
  cap: z.int().nullable(),
  capped: z.boolean(),
  chain: chainReport.optional(),
});
export type SearchReport = z.output<typeof searchReport>;

const DATABASE_NAMES = new Map<unknown, string>(
  Object.entries({
    openalex: "OpenAlex",
    wos: "Web of Science",
    scopus: "Scopus",
    pubmed: "PubMed",
    dimensions: "Dimensions",
    lens: "Lens",
  } satisfies Record<Exclude<Database, "other">, string>),
);

/** The searches that found papers, oldest first, as a report gives them. */
export function searchReports(searches: readonly StoredSearch[], yields: readonly ChainRoundCounts[]): SearchReport[] {
  return searches.flatMap(({ kind, details = {}, ...stored }): SearchReport[] => {
    if (kind === "resolve") return [];
    const brought = yields.find(({ search }) => search === stored.search);
    return [
      {
        search: stored.search,
        kind,
        query: stored.name,
        executed_query: stored.executed_query ?? null,
        translation_report: z.array(z.string()).catch([]).parse(details.translation_report),
        source: stored.label ?? DATABASE_NAMES.get(details.database) ?? stored.name,
        read_from: stored.source,
        date: stored.searched_on ?? null,
        imported_on: stored.stored_at.slice(0, 10),
        round: stored.round,
        hits: stored.hits ?? null,
        records: stored.records,
        cap: stored.cap ?? null,
        capped: brought?.capped ?? stored.cap !== undefined,
        chain: brought && chainReport.parse({ ...details, ...brought }),
      },
    ];
  });
}
