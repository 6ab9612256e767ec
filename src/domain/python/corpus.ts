// Converts a corpus of the Python bib2graph to our papers, searches and decisions.
import { groupBy } from "../common/collections.js";
import { dataError } from "../common/errors.js";
import { compareText, formatCount, formatList } from "../common/text.js";
import { type Cycle, STATES, type State } from "../records/cycle.js";
import { STATUSES, type Status } from "../records/decision.js";
import type { SourceRecord } from "../records/record.js";
import type { Search } from "../records/search.js";
import { type Arrival, type PastDecision, parseEvents, readArrivals, readDecisions } from "./events.js";
import { type PythonRow, toRecord } from "./row.js";

export type PythonPaper = { id: string; record: SourceRecord; status: Status; decisions: PastDecision[] };

/** A search reconstructed from the papers' provenance. `at` and `round` say when it first ran, if that is known. */
export type PythonSearch = { search: Search; at?: string; round?: number; papers: PythonPaper[] };

/** A row of the Python tool's `loop_state_log` table. Old files have no round. */
export type PythonTransition = { state: string; round: number | null; at: string };

export type PythonCorpus = { papers: PythonPaper[]; searches: PythonSearch[]; cycle: Cycle; warnings: string[] };

function parseStatus(row: PythonRow, origin: string): Status {
  const status = (row.curation_status ?? "candidate").trim().toLowerCase() as Status;
  if (STATUSES.includes(status)) return status;
  throw dataError(
    `In ${origin}, the paper ${row.id} has the status ${JSON.stringify(row.curation_status)}. ` +
      `Nothing was changed. Correct it to one of ${formatList(STATUSES)}.`,
  );
}

const buildIdentity = ({ kind, source, equation_id, hop }: Arrival): string =>
  JSON.stringify(["python", kind, source, equation_id, hop]);

/** Makes up a name for a search, because the Python tool stored neither the equation's text nor the file's name. */
function nameSearch({ equation_id, source }: Arrival): string {
  if (equation_id) return `${equation_id} (Python bib2graph; text not recorded)`;
  return `${source === "python" ? "corpus" : source} (Python bib2graph)`;
}

const toSearch = (arrival: Arrival): Search => ({
  kind: arrival.kind,
  identity: buildIdentity(arrival),
  name: nameSearch(arrival),
  label: arrival.source === "openalex" ? "OpenAlex" : undefined,
  source: arrival.source,
  searched_on: arrival.kind === "file" ? undefined : arrival.at?.slice(0, 10),
  details: { imported: true, equation_id: arrival.equation_id, hop: arrival.hop },
});

/** Gives each logged state a round. Where none was recorded, each `SEEDED` entry starts a new one. */
function assignRounds(log: readonly PythonTransition[]): (Cycle & { at: string })[] {
  let seeds = 0;
  return log
    .filter(({ state }) => STATES.includes(state as State))
    .map(({ state, round, at }) => {
      if (state === "SEEDED") seeds++;
      return { state: state as State, round: round || Math.max(seeds, 1), at };
    });
}

/** Converts the Python tool's paper rows and its state log (oldest first). `origin` names the file in errors. */
export function convertPythonCorpus(
  rows: readonly PythonRow[],
  log: readonly PythonTransition[],
  origin: string,
): PythonCorpus {
  const unreadable: string[] = [];
  const arrivals: { arrival: Arrival; paper: PythonPaper }[] = [];
  const papers = rows.map((row) => {
    const [id, status, events] = [row.id ?? "", parseStatus(row, origin), parseEvents(row.provenance)];
    if (!events) unreadable.push(id);
    const paper: PythonPaper = { id, record: toRecord(row), status, decisions: readDecisions(events ?? [], status) };
    for (const arrival of readArrivals(events ?? [], row.is_seed ?? true)) arrivals.push({ arrival, paper });
    return paper;
  });
  const cycles = assignRounds(log);
  const byTime = (a: { at?: string }, b: { at?: string }): number => compareText(a.at ?? "~", b.at ?? "~");
  const searches = [...groupBy(arrivals, ({ arrival }) => buildIdentity(arrival)).values()].map(
    (found): PythonSearch => {
      const [first] = found.map(({ arrival }) => arrival).sort(byTime);
      // The Python tool logs a state after fetching, so a search belongs to the first entry at or after its time.
      const cycle = cycles.find(({ at }) => at >= (first.at ?? "")) ?? cycles.at(-1);
      const searchPapers = new Set(found.map(({ paper }) => paper));
      return { search: toSearch(first), at: first.at, round: cycle?.round, papers: [...searchPapers] };
    },
  );
  const { state, round } =
    cycles.at(-1) ?? (papers.length > 0 ? { state: "SEEDED" as const, round: 1 } : { state: null, round: 0 });
  const warning = `The provenance of ${formatCount(unreadable.length, "paper")} could not be read, so only the status is kept`;
  return {
    papers,
    searches: searches.sort(byTime),
    cycle: { state, round },
    warnings: unreadable.length > 0 ? [`${warning}: ${formatList(unreadable)}.`] : [],
  };
}
