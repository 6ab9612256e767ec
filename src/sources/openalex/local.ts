import { usageError } from "../../domain/common/errors.js";
import { createMatcher } from "../../domain/query/search/match.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { ParquetWorks } from "../../service/fetching/parquet/ports.js";
import type { FetchContext, Lookup, WorkIdentifier, WorkIndex } from "../../service/fetching/ports.js";
import { LocalWorks } from "./local-works.js";
import { MostCited, mostCitedFirst } from "./most-cited.js";

const KINDS = ["openalex", "doi", "pmid"] as const;

/**
 * A work index over local files, for `--source`. Each call reads the files once and keeps only its results in memory.
 */
export function openLocal(path: string, context: FetchContext, parquet: ParquetWorks): WorkIndex {
  const works = new LocalWorks(path, context, parquet);

  async function lookUp(names: readonly WorkIdentifier[]): Promise<Lookup> {
    const wanted = new Set(names.map(({ value }) => value));
    const found: Lookup["found"] = new Map();
    if (wanted.size > 0) {
      await works.scan("Looking up works", { named: names }, (work) => {
        for (const value of KINDS.map((kind) => work[kind])) {
          if (value === undefined || !wanted.has(value)) continue;
          const previous = found.get(value);
          if (!previous || mostCitedFirst(work, previous) < 0) found.set(value, work);
        }
      });
    }
    return { found, notFound: [...wanted].filter((value) => !found.has(value)), unchecked: [] };
  }

  return {
    lookUp,
    describe: async (ids) => (await lookUp(ids.map((value) => ({ kind: "openalex", value })))).found,

    async search(searchQuery, most) {
      if ("native" in searchQuery) throw usageError("--native needs the API: local works take an equation.");
      const matches = createMatcher(searchQuery.expression);
      const best = new MostCited(most);
      await works.scan("Searching", { matching: searchQuery.expression }, (work) => matches(work) && best.add(work));
      return { works: best.works, total: best.count, exact: true };
    },

    async citers(cited, { most, since }) {
      const best = new Map(cited.map(({ id }) => [workNumber(id), { id, citers: new MostCited(most) }]));
      if (best.size > 0) {
        await works.scan("Finding citers", { citing: cited.map(({ id }) => id) }, (work) => {
          if (since && (work.date ?? `${work.year ?? "0000"}-01-01`) < since) return;
          for (const number of work.cites) best.get(number)?.citers.add(work);
        });
      }
      const byWork = new Map(
        [...best.values()].map(({ id, citers }) => [id, { works: citers.works, truncated: citers.count > most }]),
      );
      return { byWork, merged: new Map() };
    },
  };
}
