import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { FetchContext } from "../../service/fetching/ports.js";
import type { Client } from "./http/client.js";
import { HttpError } from "./http/http-error.js";
import type { Paginator } from "./paginator.js";

/** The state that the requests of one run share. */
export type Session = FetchContext & {
  client: Client;
  /** For each id that OpenAlex has merged, the id that replaces it. */
  merged: Map<OpenAlexId, OpenAlexId>;
  /** Works whose author list may be truncated. */
  truncatedAuthorLists: Set<OpenAlexId>;
  singleLookupsLeft: number;
  /** How many of the single look-ups are reserved for OpenAlex ids, and cannot be used for a DOI or PMID. */
  reservedForIds: number;
};

/** Copies a list's merged ids and truncated author lists into the session, and warns if the list was incomplete. */
export function recordListDetails(session: Session, paginator: Paginator): void {
  for (const page of paginator.pages) {
    for (const [former, survivor] of page.merged) session.merged.set(former, survivor);
    for (const id of page.cut) session.truncatedAuthorLists.add(id);
  }
  if (paginator.incompleteWarning) session.warn(paginator.incompleteWarning);
}

export const splitInHalf = <Item>(items: readonly Item[]): Item[][] => [
  items.slice(0, items.length >> 1),
  items.slice(items.length >> 1),
];

/** Runs a batch. If OpenAlex finds it too long or too slow, runs each half in turn, halving again as needed. */
export async function runWithHalving<Item>(
  batch: readonly Item[],
  run: (batch: readonly Item[]) => Promise<void>,
): Promise<void> {
  try {
    await run(batch);
  } catch (error) {
    if (!(error instanceof HttpError && error.recovery.remedy === "halve") || batch.length === 1) throw error;
    for (const half of splitInHalf(batch)) await runWithHalving(half, run);
  }
}

/** Starts reporting a task's progress. Call the returned function with the number of items just completed. */
export function trackProgress(session: FetchContext, label: string, total: number): (done: number) => void {
  let sum = 0;
  if (total > 0) session.progress({ label, done: 0, total });
  return (done) => {
    sum += done;
    session.progress({ label, done: Math.min(sum, total), total });
  };
}
