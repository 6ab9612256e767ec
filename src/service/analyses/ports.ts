import type { CitedWork } from "../../domain/analyses/data.js";

/** `corresponding_country` is an ISO code. `several_counts` is set where records of a paper differ in their citations. */
export type PaperValue = "first_author" | "type" | "corresponding_country" | "several_counts";

/** Reads what analyses need besides the input of a build. Papers and works are numbered as in `CorpusReader`. */
export interface AnalysisReader {
  values(name: PaperValue): Promise<(string | null)[]>;
  /** Each work's year, or 0, and a function that describes a work. It still works after the library is closed. */
  citedWorks(): Promise<{ years: Int32Array; describe(work: number): CitedWork }>;
}
