import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { FetchContext } from "../../service/fetching/ports.js";
import type { OpenAlexClient } from "./api.js";
import type { Paginator } from "./paginator.js";

/** The state that the requests of one run share. */
export type Session = FetchContext & {
  client: OpenAlexClient;
  /** For each id that OpenAlex has merged, the id that replaces it. */
  merged: Map<OpenAlexId, OpenAlexId>;
  /** Works whose author list may be truncated. */
  truncatedAuthorLists: Set<OpenAlexId>;
  singleLookupsLeft: number;
  /** How many of the single look-ups are reserved for OpenAlex ids, and cannot be used for a DOI or PMID. */
  reservedForIds: number;
};

/** Copies a list's merged ids and truncated author lists into the session. */
export function recordListDetails(session: Session, paginator: Paginator): void {
  for (const page of paginator.pages) {
    for (const [former, survivor] of page.merged) session.merged.set(former, survivor);
    for (const id of page.cut) session.truncatedAuthorLists.add(id);
  }
}
