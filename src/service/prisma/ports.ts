import type { Flow, PrismaCountRow } from "../../domain/prisma/flow.js";
import type { SearchReport } from "../../domain/prisma/search-report.js";
import type { Stage } from "../../domain/records/decision.js";
import type { Paper } from "../../domain/records/paper.js";

/** Papers whose latest decision at a stage was made by the same people in the same way. */
export type Screener = {
  stage: Stage;
  /** `command`, `sheet`, `proposal` or `filter`. */
  via: string;
  actor: string | null;
  proposer: string | null;
  accepted: number;
  rejected: number;
};

export interface PrismaReader {
  /** Counts papers by origin, status, stage and reason. Every paper is in exactly one row. */
  countRows(): Promise<PrismaCountRow[]>;
  screeners(): Promise<Screener[]>;
  /** How many papers each filter currently rejects, in the order in which the filters ran. */
  countFiltered(): Promise<{ source: string; papers: number }[]>;
}

export type { SearchReport };

/** The content of the PRISMA flow diagram, with the searches behind it. */
export type PrismaReport = {
  flow: Flow;
  /** Records by database, most first. */
  sources: { name: string; count: number }[];
  searches: SearchReport[];
  notes: string[];
};

/** The report with the further details that its appendix prints. */
export type PrismaAppendix = PrismaReport & {
  review: string;
  version: string;
  corpusHash: string;
  screeners: Screener[];
  /** The papers that chaining started from, by the ids that `searches` gives them. */
  origins: Map<string, Pick<Paper, "authors" | "year" | "title" | "doi">>;
};
