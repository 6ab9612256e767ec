// Reads the `provenance` column of the Python bib2graph: a JSON list of events that added or decided a paper.
import { compareText } from "../common/text.js";
import type { Decision, Status } from "../records/decision.js";
import type { SearchKind } from "../records/search.js";

/** How a paper reached the Python tool's corpus. */
export type Arrival = { kind: SearchKind; source: string; equation_id?: string; hop?: number; at?: string };

/** A decision whose time may not have been recorded. */
export type PastDecision = Omit<Decision, "decided_at"> & { decided_at?: string };

type Event = Record<string, unknown>;

const STATUS_BY_ACTION = new Map<unknown, Status>([
  ["accepted", "accepted"],
  ["rejected", "rejected"],
  ["reset", "candidate"],
]);

const readText = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** Converts a time to ISO 8601 in UTC. A time without a zone is read as UTC, whatever the machine's zone is. */
function parseTime(value: unknown): string | undefined {
  const [, day, time, zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d:[\d:.]+)(Z|[+-]\d\d:\d\d)?$/.exec(readText(value) ?? "") ?? [];
  const date = new Date(`${day}T${time}${zone}`);
  return day === undefined || Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

/** Returns `undefined` if the column is not a JSON list. */
export function parseEvents(provenance: string | null): Event[] | undefined {
  try {
    return JSON.parse(provenance || "[]").filter((event: unknown) => typeof event === "object" && event !== null);
  } catch {
    return undefined;
  }
}

function toArrival(event: Event, isSeed: boolean): Arrival {
  const source = readText(event.source) ?? "python";
  const at = parseTime(event.fetched_at);
  const hop = Number.isInteger(event.chaining_hop) ? (event.chaining_hop as number) : undefined;
  if (!isSeed || source.startsWith("chaining")) return { kind: "chain", source, hop, at };
  const equation_id = readText(event.equation_id);
  if (event.action === "fetched") return { kind: "equation", source, equation_id, at };
  return { kind: event.action === "fetched_by_id" ? "ids" : "file", source, at };
}

/**
 * Lists the ways in which a paper was added. There is always at least one, and they agree with `isSeed`: a seed has one
 * that is not chaining, and any other paper has only chaining.
 */
export function readArrivals(events: readonly Event[], isSeed: boolean): Arrival[] {
  const arrivals = events
    .filter(({ action }) => !STATUS_BY_ACTION.has(action))
    .map((event) => toArrival(event, isSeed));
  const matchesSeedFlag = arrivals.some(({ kind }) => (kind !== "chain") === isSeed);
  return matchesSeedFlag ? arrivals : [...arrivals, toArrival({}, isSeed)];
}

const toDecision = (status: Status, event: Event): PastDecision => ({
  status,
  stage: "screening",
  reason: null,
  note: null,
  actor: readText(event.decided_by) ?? null,
  source: readText(event.source) ?? "python",
  proposer: null,
  decided_at: parseTime(event.decided_at),
});

/**
 * Lists a paper's decisions, oldest first. The paper's `status` column takes precedence over its events, so a decision
 * is appended if they end in a different status.
 */
export function readDecisions(events: readonly Event[], status: Status): PastDecision[] {
  const decisions = events
    .flatMap((event) => {
      const decided = STATUS_BY_ACTION.get(event.action);
      return decided ? [toDecision(decided, event)] : [];
    })
    .sort(
      (a, b) =>
        compareText(a.decided_at ?? "", b.decided_at ?? "") ||
        Number(a.status === status) - Number(b.status === status),
    );
  const last = decisions.at(-1);
  if ((last?.status ?? "candidate") === status) return decisions;
  return [...decisions, { ...toDecision(status, {}), decided_at: last?.decided_at }];
}
