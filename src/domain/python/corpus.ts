import { groupBy } from "../common/collections.js";
import { dataError } from "../common/errors.js";
import { compareText, counted, listed } from "../common/text.js";
import { type Cycle, STATES, type State } from "../records/cycle.js";
import { STATUSES, type Status } from "../records/decision.js";
import type { SourceRecord } from "../records/record.js";
import type { Search } from "../records/search.js";
import { type Arrival, arrivalsOf, decisionsOf, eventsIn, type PastDecision } from "./events.js";
import { type PythonRow, recordOf } from "./row.js";

export type PythonPaper = { id: string; record: SourceRecord; status: Status; decisions: PastDecision[] };

/** `at` and `round` are when it first ran, where that is known. */
export type PythonSearch = { search: Search; at?: string; round?: number; papers: PythonPaper[] };

/** A row of `loop_state_log`. Old files have no round. */
export type PythonTransition = { state: string; round: number | null; at: string };

export type PythonCorpus = { papers: PythonPaper[]; searches: PythonSearch[]; cycle: Cycle; warnings: string[] };

function statusOf(row: PythonRow, origin: string): Status {
  const status = (row.curation_status ?? "candidate").trim().toLowerCase() as Status;
  if (STATUSES.includes(status)) return status;
  throw dataError(
    `In ${origin}, the paper ${row.id} has the status ${JSON.stringify(row.curation_status)}. ` +
      `Nothing was changed. Correct it to one of ${listed(STATUSES)}.`,
  );
}

const identityOf = ({ kind, source, equation_id, hop }: Arrival): string =>
  JSON.stringify(["python", kind, source, equation_id, hop]);

// The Python tool stored neither the text of an equation nor a file's name.
function nameOf({ equation_id, source }: Arrival): string {
  if (equation_id) return `${equation_id} (Python bib2graph; text not recorded)`;
  return `${source === "python" ? "corpus" : source} (Python bib2graph)`;
}

const searchOf = (arrival: Arrival): Search => ({
  kind: arrival.kind,
  identity: identityOf(arrival),
  name: nameOf(arrival),
  label: arrival.source === "openalex" ? "OpenAlex" : undefined,
  source: arrival.source,
  searched_on: arrival.kind === "file" ? undefined : arrival.at?.slice(0, 10),
  details: { imported: true, equation_id: arrival.equation_id, hop: arrival.hop },
});

/** Where rounds were not recorded, each seed opened one. */
function withRounds(log: readonly PythonTransition[]): (Cycle & { at: string })[] {
  let seeds = 0;
  return log
    .filter(({ state }) => STATES.includes(state as State))
    .map(({ state, round, at }) => {
      if (state === "SEEDED") seeds++;
      return { state: state as State, round: round || Math.max(seeds, 1), at };
    });
}

/** The Python tool's papers and its log of states, oldest first, in our terms. `origin` names the file in errors. */
export function pythonCorpus(
  rows: readonly PythonRow[],
  log: readonly PythonTransition[],
  origin: string,
): PythonCorpus {
  const unreadable: string[] = [];
  const arrivals: { arrival: Arrival; paper: PythonPaper }[] = [];
  const papers = rows.map((row) => {
    const [id, status, events] = [row.id ?? "", statusOf(row, origin), eventsIn(row.provenance)];
    if (!events) unreadable.push(id);
    const paper: PythonPaper = { id, record: recordOf(row), status, decisions: decisionsOf(events ?? [], status) };
    for (const arrival of arrivalsOf(events ?? [], row.is_seed ?? true)) arrivals.push({ arrival, paper });
    return paper;
  });
  const cycles = withRounds(log);
  const byTime = (a: { at?: string }, b: { at?: string }): number => compareText(a.at ?? "~", b.at ?? "~");
  const searches = [...groupBy(arrivals, ({ arrival }) => identityOf(arrival)).values()].map((found): PythonSearch => {
    const [first] = found.map(({ arrival }) => arrival).sort(byTime);
    // A command logs its state after it has fetched.
    const cycle = cycles.find(({ at }) => at >= (first.at ?? "")) ?? cycles.at(-1);
    const finds = new Set(found.map(({ paper }) => paper));
    return { search: searchOf(first), at: first.at, round: cycle?.round, papers: [...finds] };
  });
  const { state, round } =
    cycles.at(-1) ?? (papers.length > 0 ? { state: "SEEDED" as const, round: 1 } : { state: null, round: 0 });
  const lost = `The provenance of ${counted(unreadable.length, "paper")} could not be read, so only the status is kept`;
  return {
    papers,
    searches: searches.sort(byTime),
    cycle: { state, round },
    warnings: unreadable.length > 0 ? [`${lost}: ${listed(unreadable)}.`] : [],
  };
}
