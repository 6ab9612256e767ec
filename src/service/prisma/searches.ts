import * as z from "zod";
import { chainReport, type SearchReport } from "../../domain/prisma/search-report.js";
import { INDEX_NAMES, INDEXES, type IndexName } from "../../domain/records/indexes.js";
import type { Database } from "../../domain/records/record.js";
import { findGroups, getCountedAs, type StoredSearch } from "../../domain/records/search.js";
import { shortfall } from "../../domain/records/shortfall.js";
import type { ChainRoundCounts } from "../chaining/ports.js";

const DATABASE_NAMES = new Map<unknown, string>([
  ...INDEX_NAMES.map((index) => [index, INDEXES[index].label] as const),
  ...Object.entries({
    wos: "Web of Science",
    scopus: "Scopus",
    dimensions: "Dimensions",
    lens: "Lens",
  } satisfies Record<Exclude<Database, "other" | IndexName>, string>),
]);

/**
 * Describes the stored searches for the PRISMA report, oldest first. Look-ups by `--resolve` are left out, since they
 * find no papers.
 */
export function describeSearches(
  searches: readonly StoredSearch[],
  rounds: readonly ChainRoundCounts[],
): SearchReport[] {
  const groups = findGroups(searches);
  return searches.flatMap((stored): SearchReport[] => {
    const { kind, details = {} } = stored;
    if (kind === "resolve") return [];
    const counts = rounds.find(({ search }) => search === stored.search);
    return [
      {
        search: stored.search,
        kind,
        query: stored.name,
        executed_query: stored.executed_query ?? null,
        translation_report: z.array(z.string()).catch([]).parse(details.translation_report),
        source:
          stored.label ??
          (details.source_name as string | undefined) ??
          DATABASE_NAMES.get(details.database) ??
          stored.name,
        platform: stored.platform ?? null,
        strategy: stored.strategy ?? null,
        reported_hits: stored.reported_hits ?? null,
        counted_as: getCountedAs(stored),
        group: groups.get(stored.search) ?? stored.search,
        read_from: stored.source,
        date: stored.searched_on ?? null,
        imported_on: stored.stored_at.slice(0, 10),
        round: stored.round,
        hits: stored.hits ?? null,
        records: stored.records,
        cap: stored.cap ?? null,
        capped: counts?.capped ?? stored.cap !== undefined,
        shortfall: shortfall.safeParse(details.shortfall).data,
        chain: counts && chainReport.parse({ ...details, ...counts }),
      },
    ];
  });
}
