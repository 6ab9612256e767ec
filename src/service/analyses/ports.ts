import type { AnalysisResult, Description, Fact } from "../../domain/analyses/analysis.js";
import type { CitedWork } from "../../domain/analyses/data.js";
import type { Network, NetworkKind } from "../../domain/networks/network.js";

/**
 * `authors` is a JSON list, and `corresponding_country` an ISO code. `several_counts` is set where records of a paper
 * differ in their citations.
 */
export type PaperValue = "authors" | "first_author" | "type" | "corresponding_country" | "several_counts";

/** Reads what analyses need besides the input of a build. Papers and works are numbered as in `CorpusReader`. */
export interface AnalysisReader {
  values(name: PaperValue): Promise<(string | null)[]>;
  /** Each work's year, or 0, and a function that describes a work. It still works after the library is closed. */
  citedWorks(): Promise<{ years: Int32Array; describe(work: number): CitedWork }>;
}

/** One table of the report. `result` has the rows that the page shows, and `rows` those of the CSV file. */
export type ReportSection = {
  /** Names the section's files, as in `impact-authors`. */
  key: string;
  description: Description;
  facts: Fact[];
  result: AnalysisResult;
  rows: AnalysisResult["rows"];
};

/**
 * `network` is the part that is drawn, of `nodeCount` linked nodes. Without links it is absent, and `reason` says why.
 */
export type ReportMap = Pick<AnalysisResult, "parameters" | "coverage" | "notes" | "reason"> & {
  kind: NetworkKind;
  network?: Network;
  nodeCount: number;
};

export type Report = { title: string; version: string; papers: number; sections: ReportSection[]; maps: ReportMap[] };
