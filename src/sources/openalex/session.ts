import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { FetchContext } from "../../service/fetching/ports.js";
import type { Client } from "./http/client.js";
import { HttpError } from "./http/http-error.js";
import type { Paginator } from "./paginator.js";

/** What the requests of one run share. */
export type Session = FetchContext & {
  client: Client;
  /** Former id to survivor. */
  merged: Map<OpenAlexId, OpenAlexId>;
  /** Works that came with an author list that may be cut. */
  cut: Set<OpenAlexId>;
  singleLookupsLeft: number;
  /** How many of those no DOI or PMID may take. */
  keptForIds: number;
};

/** Takes in what a walk learnt besides its works. */
export function absorb(session: Session, walk: Paginator): void {
  for (const page of walk.pages) {
    for (const [former, survivor] of page.merged) session.merged.set(former, survivor);
    for (const id of page.cut) session.cut.add(id);
  }
  if (walk.shortfall) session.warn(walk.shortfall);
}

export const halvesOf = <Item>(items: readonly Item[]): Item[][] => [
  items.slice(0, items.length >> 1),
  items.slice(items.length >> 1),
];

/** Runs a batch, and its halves in turn if OpenAlex finds it too long or too slow. */
export async function halving<Item>(
  batch: readonly Item[],
  run: (batch: readonly Item[]) => Promise<void>,
): Promise<void> {
  try {
    await run(batch);
  } catch (error) {
    if (!(error instanceof HttpError && error.plan.remedy === "halve") || batch.length === 1) throw error;
    for (const half of halvesOf(batch)) await halving(half, run);
  }
}

/** Reports a task's progress each time that some of it is done. */
export function tally(session: FetchContext, label: string, total: number): (done: number) => void {
  let sum = 0;
  if (total > 0) session.progress({ label, done: 0, total });
  return (done) => {
    sum += done;
    session.progress({ label, done: Math.min(sum, total), total });
  };
}
