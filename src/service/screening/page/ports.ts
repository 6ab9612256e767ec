// What the screening page is sent, whether by its server or inside the offline file.
import type { Stage } from "../../../domain/records/decision.js";
import type { Paper } from "../../../domain/records/paper.js";
import type { Protocol } from "../../../domain/screening/protocol.js";
import type { Choice } from "../../../domain/screening/votes.js";

/** A vote or, where there is one screener, a decision. "Not retrieved" is a rejection at the retrieval stage. */
export type OwnVote = { choice: Choice; stage: Stage; reason: string | null; note: string | null };

/** A paper as one screener may see it. It has no status, because a status gives away how others voted. */
export type PagePaper = Pick<
  Paper,
  "id" | "title" | "authors" | "year" | "venue" | "type" | "doi" | "pmid" | "abstract" | "keywords" | "is_retracted"
> & {
  url: string | null;
  pdf_url: string | null;
  why: string | null;
  tags: string[];
  extracted: Record<string, string | number>;
  study: string | null;
  vote: OwnVote | null;
  /** Whether the paper lacks this person's vote and no longer needs it. */
  isClosed: boolean;
  /** Only on the offline page, whose sheet needs it so that `curate apply` can tell an outdated vote. */
  revision?: number;
};

export const VOTE_FILTERS = ["all", "voted", "accepted", "rejected", "maybe", "open"] as const;
export type VoteFilter = (typeof VOTE_FILTERS)[number];

export type ListQuery = {
  stage: Stage;
  search: string;
  filter: VoteFilter;
  tag: string;
  offset: number;
  limit: number;
};

/** The most papers that one request may ask for. */
export const LARGEST_BATCH = 200;

/** `count` is the number of papers before the limit. */
export type PaperBatch = { protocol: Protocol; papers: PagePaper[]; count: number };

/** The papers that need this person's vote, best first. `total` counts all that have reached the stage. */
export type Queue = PaperBatch & { total: number };

/** `tags` are all those in use at the stage. */
export type PaperList = PaperBatch & { tags: string[] };

/** `found` has the position, from 1, of each accepted paper among those that were read. */
export type RecallCounts = { read: number; undecided: number; found: number[] };

/** `id` keeps the browser's stored votes apart from those of other reviews. `by` is the screener, if already known. */
export type PageSetup = { id: string; title: string; by: string | null };

/** `workspace` is the id by which a sheet names its workspace. */
export type OfflineSetup = PageSetup & { workspace: string; stage: Stage; protocol: Protocol; papers: PagePaper[] };

/** Without `port`, the server takes `preferredPort`, or any free one if that is in use. */
export type ServeRequest = { workspace: string; setup: PageSetup; port?: number; preferredPort: number };

export interface ScreeningPage {
  /** Returns once the server listens. It then runs until the call's signal is aborted. */
  serve(request: ServeRequest): Promise<{ url: string; port: number }>;
  renderOffline(setup: OfflineSetup): Promise<string>;
}
