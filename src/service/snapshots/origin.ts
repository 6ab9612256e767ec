import type { SearchKind, StoredSearch } from "../../domain/records/search.js";
import { describeFilter } from "../../domain/screening/filters.js";
import type { LibraryReader } from "../ports.js";
import type { SnapshotOrigin } from "./ports.js";

/**
 * The number of papers before and after each filter, as PRISMA counts them: starting from the whole library, subtract
 * the papers that each filter currently rejects.
 */
async function countFilters({ prisma, papers }: LibraryReader): Promise<SnapshotOrigin["filters"]> {
  let left = await papers.count();
  return (await prisma.countFiltered()).map(({ source, papers: rejected }) => {
    left -= rejected;
    return { ...describeFilter(source), count_before: left + rejected, count_after: left };
  });
}

/**
 * Describes the searches, chaining and filters that produced the library, with the keys of the Python bib2graph's
 * manifest.
 */
export async function describeOrigin(library: LibraryReader, version: string): Promise<SnapshotOrigin> {
  const searches = await library.papers.searches();
  const ofKind = (wanted: SearchKind): StoredSearch[] => searches.filter(({ kind }) => kind === wanted);
  const chain = ofKind("chain").at(-1);
  return {
    lib_version: version,
    openalex_version: null,
    equations: ofKind("equation").map(({ search, name, executed_query = null, details }) => ({
      equation_id: details?.equation_id ?? `eq-${search}`,
      query: name,
      executed_query,
      translation_report: details?.translation_report ?? [],
    })),
    chaining: chain
      ? {
          depth: chain.details?.depth ?? null,
          max_candidates: chain.cap ?? null,
          direction: chain.details?.direction ?? null,
        }
      : null,
    preprocessors: [],
    filters: await countFilters(library),
    enrichers: ofKind("resolve").map(({ source, records }) => ({ name: "resolve", params: { source, records } })),
  };
}
