import { usageError } from "../../domain/common/errors.js";
import { matcher } from "../../domain/query/search/match.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { FetchContext, Lookup, WorkIndex, WorkName } from "../../service/fetching/ports.js";
import { LocalWorks } from "./local-works.js";
import { MostCited, mostCitedFirst } from "./ranking.js";

const KINDS = ["openalex", "doi", "pmid"] as const;

/** Whether a line names one of these works anywhere: far quicker to tell than what the line says. */
function mentions(ids: ReadonlySet<string>): (line: string) => boolean {
  return (line) => (line.match(/W\d+/gi) ?? []).some((id) => ids.has(id.toUpperCase()));
}

/** Answers from local works. Each question is one pass, which holds only its answer in memory. */
export function openLocal(path: string, surroundings: FetchContext): WorkIndex {
  const works = new LocalWorks(path, surroundings);

  async function lookUp(names: readonly WorkName[]): Promise<Lookup> {
    const wanted = new Set(names.map(({ value }) => value));
    const found: Lookup["found"] = new Map();
    if (wanted.size > 0) {
      await works.scan(
        "Looking up works",
        (work) => {
          for (const value of KINDS.map((kind) => work[kind])) {
            if (value === undefined || !wanted.has(value)) continue;
            const rival = found.get(value);
            if (!rival || mostCitedFirst(work, rival) < 0) found.set(value, work);
          }
        },
        names.every(({ kind }) => kind === "openalex") ? mentions(wanted) : undefined,
      );
    }
    return { found, notFound: [...wanted].filter((value) => !found.has(value)), unchecked: [] };
  }

  return {
    lookUp,
    describe: async (ids) => (await lookUp(ids.map((value) => ({ kind: "openalex", value })))).found,
    withAllAuthors: async (given) => [...given],

    async search(question, most) {
      if ("native" in question) throw usageError("--native needs the API: local works take an equation.");
      const matches = matcher(question.expression);
      const best = new MostCited(most);
      await works.scan("Searching", (work) => matches(work) && best.offer(work));
      return { works: best.works, total: best.count, exact: true };
    },

    async citers(cited, { most, since }) {
      const best = new Map(cited.map(({ id }) => [workNumber(id), { id, citers: new MostCited(most) }]));
      if (best.size > 0) {
        await works.scan(
          "Finding citers",
          (work) => {
            if (since && (work.date ?? `${work.year ?? "0000"}-01-01`) < since) return;
            for (const number of work.cites) best.get(number)?.citers.offer(work);
          },
          mentions(new Set(cited.map(({ id }) => id))),
        );
      }
      const byWork = new Map(
        [...best.values()].map(({ id, citers }) => [id, { works: citers.works, truncated: citers.count > most }]),
      );
      return { byWork, merged: new Map() };
    },
  };
}
