import type { Paper } from "../../domain/paper.js";
import type { Flow } from "../../domain/screening/flow.js";
import type { SearchReport } from "../screening/searches.js";
import type { Screener } from "./flow.js";

export type { SearchReport };

export type PrismaReport = {
  flow: Flow;
  /** Records by database, most first. */
  sources: { name: string; count: number }[];
  searches: SearchReport[];
  notes: string[];
};

export type PrismaAppendix = PrismaReport & {
  review: string;
  version: string;
  corpusHash: string;
  screeners: Screener[];
  /** The papers that chaining started from, by the ids that `searches` gives them. */
  origins: Map<string, Pick<Paper, "authors" | "year" | "title" | "doi">>;
};
