import type { Flow, PrismaCountRow } from "../../domain/prisma/flow.js";
import type { PreviousVersion } from "../../domain/prisma/included.js";
import type { SearchReport } from "../../domain/prisma/search-report.js";
import type { PrismaSummary } from "../../domain/prisma/summary.js";
import type { Stage } from "../../domain/records/decision.js";
import type { Paper } from "../../domain/records/paper.js";
import type { Agreement } from "../../domain/screening/agreement.js";
import type { StoredProtocol } from "../screening/ports.js";

/** Papers whose latest decision at a stage was made by the same people in the same way. */
export type Screener = {
  stage: Stage;
  /**
   * `single` is one person's decision, `ruling` one with `--final`, and `where` one on all that an expression selects.
   */
  method: "votes" | "ruling" | "single" | "where" | "automatic";
  /** The start of the decisions' `source`, such as `command`, `sheet`, `proposal` or `filter`. */
  via: string;
  actor: string | null;
  proposer: string | null;
  accepted: number;
  rejected: number;
};

type SearchCount = { search: number; records: number };

/** The previous version of an updated review. `searches` are those that are new since, or have found more. */
export type PreviousReview = PreviousVersion & { reopened: number; searches: SearchCount[] };

/** Every paper is in exactly one of `rows`. `hits` says which searches the counted records came from. */
export type PrismaCounts = { rows: PrismaCountRow[]; hits: SearchCount[]; previous?: PreviousReview };

export type IndexCount = PrismaSummary["indexes"][number];

export interface PrismaReader {
  /** Counts papers by origin, status, stage and reason. `since` is the folder of the previous version's snapshot. */
  count(searches: readonly SearchReport[], since?: string): Promise<PrismaCounts>;
  countByIndex(searches: readonly SearchReport[]): Promise<IndexCount[]>;
  screeners(): Promise<Screener[]>;
  /** How many papers each filter currently rejects, in the order in which the filters ran. */
  countFiltered(): Promise<{ source: string; papers: number }[]>;
}

export type { SearchReport };

/** What `read prisma` returns, and each arm with the reasons at every step. */
export type PrismaReport = PrismaSummary & { arms: Flow };

/** The report with the further details that its appendix prints. */
export type PrismaAppendix = PrismaReport & {
  review: string;
  version: string;
  corpusHash: string;
  screeners: Screener[];
  /** The papers that chaining started from, by the ids that `searches` gives them. */
  origins: Map<string, Pick<Paper, "authors" | "year" | "title" | "doi">>;
};

/**
 * The papers that were read and decided at screening, in order. `unread` are undecided, or were set aside by `curate
 * stop`.
 */
export type RecallCurve = { papers: { id: string; accepted: boolean }[]; unread: number };

/** All that `methods.md` may state. */
export type MethodsFacts = PrismaAppendix & {
  protocol: StoredProtocol | undefined;
  voting: { stage: Stage; voters: string[]; agreement: Agreement | null }[];
  /** How many included reports have extracted values, and in which fields. */
  extraction: { reports: number; fields: string[] };
};
