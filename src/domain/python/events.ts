import { compareText } from "../common/text.js";
import type { Decision, Status } from "../records/decision.js";
import type { SearchKind } from "../records/search.js";

/** How a paper reached the Python tool's corpus. */
export type Arrival = { kind: SearchKind; source: string; equation_id?: string; hop?: number; at?: string };

/** A decision whose time may not have been recorded. */
export type PastDecision = Omit<Decision, "decided_at"> & { decided_at?: string };

type Event = Record<string, unknown>;

const DECIDED = new Map<unknown, Status>([
  ["accepted", "accepted"],
  ["rejected", "rejected"],
  ["reset", "candidate"],
]);

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value !== "" ? value : undefined);

/** In our form. A time without a zone is UTC, whatever the machine's zone is. */
function timeOf(value: unknown): string | undefined {
  const [, day, time, zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d:[\d:.]+)(Z|[+-]\d\d:\d\d)?$/.exec(textOf(value) ?? "") ?? [];
  const date = new Date(`${day}T${time}${zone}`);
  return day === undefined || Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

/** Undefined where the column is not a JSON list. */
export function eventsIn(provenance: string | null): Event[] | undefined {
  try {
    return JSON.parse(provenance || "[]").filter((event: unknown) => typeof event === "object" && event !== null);
  } catch {
    return undefined;
  }
}

function arrivalOf(event: Event, isSeed: boolean): Arrival {
  const source = textOf(event.source) ?? "python";
  const at = timeOf(event.fetched_at);
  const hop = Number.isInteger(event.chaining_hop) ? (event.chaining_hop as number) : undefined;
  if (!isSeed || source.startsWith("chaining")) return { kind: "chain", source, hop, at };
  const equation_id = textOf(event.equation_id);
  if (event.action === "fetched") return { kind: "equation", source, equation_id, at };
  return { kind: event.action === "fetched_by_id" ? "ids" : "file", source, at };
}

/** At least one, and such that a seed stays a seed and no other paper becomes one. */
export function arrivalsOf(events: readonly Event[], isSeed: boolean): Arrival[] {
  const arrivals = events.filter(({ action }) => !DECIDED.has(action)).map((event) => arrivalOf(event, isSeed));
  const isExplained = arrivals.some(({ kind }) => (kind !== "chain") === isSeed);
  return isExplained ? arrivals : [...arrivals, arrivalOf({}, isSeed)];
}

const decision = (status: Status, event: Event): PastDecision => ({
  status,
  stage: "screening",
  reason: null,
  note: null,
  actor: textOf(event.decided_by) ?? null,
  source: textOf(event.source) ?? "python",
  proposer: null,
  decided_at: timeOf(event.decided_at),
});

/** Oldest first, and ending in `status`: the paper's own column has the last word. */
export function decisionsOf(events: readonly Event[], status: Status): PastDecision[] {
  const decisions = events
    .flatMap((event) => {
      const decided = DECIDED.get(event.action);
      return decided ? [decision(decided, event)] : [];
    })
    .sort(
      (a, b) =>
        compareText(a.decided_at ?? "", b.decided_at ?? "") ||
        Number(a.status === status) - Number(b.status === status),
    );
  const last = decisions.at(-1);
  if ((last?.status ?? "candidate") === status) return decisions;
  return [...decisions, { ...decision(status, {}), decided_at: last?.decided_at }];
}
