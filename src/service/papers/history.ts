// A paper's provenance, for `read show`: the searches that found it and the decisions made on it.

import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { compareText } from "../../domain/common/text.js";
import { STAGES } from "../../domain/records/decision.js";
import type { SearchKind, StoredSearch } from "../../domain/records/search.js";
import { CHOICES, type StoredVote } from "../../domain/screening/votes.js";
import type { LibraryReader } from "../ports.js";
import type { StoredDecision } from "../screening/ports.js";
import type { Discovery } from "./ports.js";

const text = z.string().nullable();

export const provenanceEvent = z.object({
  action: z.enum(["fetched", "fetched_by_id", "seeded", "accepted", "rejected", "reset", "voted"]),
  source: z.string(),
  equation_id: text,
  chaining_hop: z.int().nullable(),
  fetched_at: text,
  decided_by: text,
  decided_at: text,
  search: z.string().optional().describe("The file or the equation"),
  round: z.int().optional(),
  direction: z.enum(["backward", "forward"]).optional(),
  origins: z.array(z.string()).optional().describe("The papers from which chaining reached it"),
  stage: z.enum(STAGES).optional(),
  reason: text.optional(),
  note: text.optional(),
  proposed_by: text.optional(),
  final: z.boolean().optional().describe("A ruling, made with --final"),
  vote: z.enum(CHOICES).optional(),
  void: z.boolean().optional().describe("A vote that a reset, or a rejection at an earlier stage, took back"),
});
type Event = z.output<typeof provenanceEvent>;

const BLANK = { equation_id: null, chaining_hop: null, fetched_at: null, decided_by: null, decided_at: null };

const ACTIONS: Record<SearchKind, Event["action"]> = {
  equation: "fetched",
  chain: "fetched",
  ids: "fetched_by_id",
  resolve: "fetched_by_id",
  file: "seeded",
};

function toSearchEvent(search: StoredSearch, discovery?: Discovery): Event {
  // A search that came from the Python tool keeps its own id and hop.
  const imported: { equation_id?: string; hop?: number } = search.details ?? {};
  return {
    action: ACTIONS[search.kind],
    source: search.source,
    ...BLANK,
    equation_id: search.kind === "equation" ? (imported.equation_id ?? `eq-${search.search}`) : null,
    chaining_hop: imported.hop ?? null,
    fetched_at: search.stored_at,
    search: search.name,
    round: search.round,
    ...(discovery && {
      source: `chaining:${discovery.direction}`,
      chaining_hop: discovery.hop,
      direction: discovery.direction,
      origins: discovery.origins,
    }),
  };
}

function toDecisionEvent(decision: StoredDecision): Event {
  const { status, source, actor, decided_at, stage, reason, note, proposer } = decision;
  const action = status === "candidate" ? "reset" : status;
  return {
    action,
    source,
    ...BLANK,
    decided_by: actor,
    decided_at,
    stage,
    reason,
    note,
    proposed_by: proposer,
    final: decision.is_final ?? undefined,
  };
}

function toVoteEvent({ choice, source, voter, voted_at, stage, reason, note, isVoid }: StoredVote): Event {
  const vote = { stage, reason, note, vote: choice, void: isVoid };
  return { action: "voted", source, ...BLANK, decided_by: voter, decided_at: voted_at, ...vote };
}

/**
 * The searches that found a paper and every vote and decision on it, oldest first. `searchIds` are the searches that hold its
 * records.
 */
export async function readHistory(
  library: LibraryReader,
  paper: number,
  searchIds: readonly number[],
): Promise<Event[]> {
  const discoveries = await library.papers.discoveries(paper);
  const involved = distinct([...searchIds, ...discoveries.map(({ search }) => search)]);
  const searches = (await library.papers.searches()).filter(({ search }) => involved.includes(search));
  const searchEvents = searches.flatMap((search) => {
    const found = discoveries.filter((discovery) => discovery.search === search.search);
    return found.length > 0 ? found.map((discovery) => toSearchEvent(search, discovery)) : [toSearchEvent(search)];
  });
  const entries = [...(await library.screening.history(paper)), ...(await library.votes.list({ papers: [paper] }))];
  const screeningEvents = entries
    .sort((a, b) => a.number - b.number)
    .map((entry) => ("choice" in entry ? toVoteEvent(entry) : toDecisionEvent(entry)));
  const events = [...searchEvents, ...screeningEvents];
  return events.sort((a, b) => compareText(a.fetched_at ?? a.decided_at ?? "", b.fetched_at ?? b.decided_at ?? ""));
}
