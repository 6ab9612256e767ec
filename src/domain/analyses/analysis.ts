// How an analysis is declared. `index.ts` lists them all.

import type { AnalysisData, Coverage, Field, Need } from "./data.js";

export const SUBJECTS = ["author", "source", "institution", "country", "keyword", "reference"] as const;
export const CREDITS = ["lead", "all"] as const;
export const PATH_WEIGHTS = ["spc", "splc", "spnp"] as const;

/** The flags that only some analyses take. */
export type OwnOptions = {
  of?: (typeof SUBJECTS)[number];
  credit?: (typeof CREDITS)[number];
  weight?: (typeof PATH_WEIGHTS)[number];
  key_routes?: number;
  cut?: number[];
};

export type Options = OwnOptions & {
  reference_year?: number;
  growth_years?: number[];
  min_duration?: number;
  min_occurrences?: number;
  /** The caller cuts the rows to this number. An analysis reads it only if the cut changes its rows. */
  limit: number;
};

/** A column of the table in the terminal and the report. Years have no thousands separator. */
export type Column = [key: string, title: string, kind?: "year" | "text"];

/** What is known of an analysis before it runs. */
export type Description = {
  title: string;
  /** The method in a few sentences, for a caption. */
  method: string;
  /** The data to load for the analysis. */
  needs: Need[];
  /** The fields that the analysis cannot run without. Each must be present in at least one paper. */
  requires: Field[];
  /** Optional fields, from which only some of the columns are computed. */
  uses?: Field[];
  columns: Column[];
};

export type Result<Row = Record<string, unknown>, Summary = Record<string, unknown>> = {
  parameters: Record<string, unknown>;
  summary: Summary;
  rows: Row[];
  /** The number of rows without the limit, if the analysis applied it. */
  count?: number;
  /** What a reader must know so as not to misread the result. */
  notes?: string[];
  /** Why the data supports no conclusion, although it has the required fields. No figure is then drawn. */
  reason?: string;
};

/** A `Result` with the analysis's name and coverage added, and its rows cut to the limit. */
export type AnalysisResult = Result & { name: string; coverage: Coverage; count: number; notes: string[] };

export type Fact = [label: string, value: string | number | null];

export type Analysis<Row = Record<string, unknown>, Summary = Record<string, unknown>> = {
  ownFlags?: (keyof OwnOptions)[];
  /** The values that `--of` takes. */
  subjects?: (typeof SUBJECTS)[number][];
  /** The analysis's own default for `--limit`. Time series and graphs set it; rankings use the general default. */
  limit?: number | "all";
  /** The options of each table that the report has, where it has more than one. The key ends the file's name. */
  variants?: Record<string, OwnOptions>;
  describe(options: OwnOptions): Description;
  run(data: AnalysisData, options: Options): Result<Row, Summary>;
  /** Turns the summary into labelled values for people to read. */
  listFacts?(summary: Summary): Fact[];
};
