import type { Status } from "../../domain/decision.js";
import type { SourceRecord } from "../../domain/record.js";

export type ExportedPaper = { id: string; status: Status; isSeed: boolean; record: SourceRecord };

export type Tally = { name: string; count: number };

/** The papers that are not rejected, in figures. */
export type Overview = {
  papers: number;
  accepted: number;
  /** Oldest first. */
  years: { year: number; count: number }[];
  coverage: { doi: number; abstract: number; references: number };
  venues: Tally[];
  authors: Tally[];
};

export type Reading = {
  position: number;
  id: string;
  title: string | null;
  year: number | null;
  cluster: number | null;
  role: string;
  why: string;
};

/** What the page tells besides its maps. */
export type PageContent = {
  title: string;
  overview: Overview;
  reading: Reading[];
  /** Asked once the maps are drawn, for the papers on them. */
  papers(ids: string[]): Promise<ExportedPaper[]>;
};
