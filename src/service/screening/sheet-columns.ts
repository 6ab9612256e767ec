// The columns of the screening sheet that `curate dump` writes. To add one, add it to `COLUMNS`.

import type { Stage } from "../../domain/records/decision.js";
import { openAlexUrl } from "../../domain/records/identifiers.js";
import type { Paper } from "../../domain/records/paper.js";
import { describeDecision, outcomeAt, type ScreeningState } from "../../domain/screening/stages.js";
import type { SheetCell } from "./ports.js";

/** The paper fields that the columns read. */
export const SHEET_FIELDS = [
  "source_id",
  "title",
  "year",
  "authors",
  "venue",
  "doi",
  "keywords",
  "cited_by_count",
  "references_count",
  "is_seed",
  "abstract",
  "is_retracted",
] as const;

/** The data for one row of the sheet. */
export type SheetEntry = {
  paper: Pick<Paper, "id" | (typeof SHEET_FIELDS)[number]>;
  state: ScreeningState;
  /** The stage that the sheet is for. */
  stage: Stage;
  score: number | null;
  why: string | null;
  cluster: number | null;
};

function formatDecision({ state, stage }: SheetEntry): string {
  const outcome = outcomeAt(state, stage);
  return outcome === "candidate" ? "undecided" : outcome;
}

/** The decision whose reason and note the sheet shows: the paper's current one, if it was made at the sheet's stage. */
const shownDecision = ({ state, stage }: SheetEntry): ScreeningState | undefined =>
  state.stage === stage && state.status !== "candidate" ? state : undefined;

/**
 * The Python bib2graph's columns, in its order and spelling, then ours. The abstract is last because it is the widest.
 */
const COLUMNS: Record<string, (entry: SheetEntry) => SheetCell> = {
  id: ({ paper }) => paper.id,
  source_id: ({ paper }) => paper.source_id,
  title: ({ paper }) => paper.title,
  year: ({ paper }) => paper.year,
  authors: ({ paper }) => paper.authors.join(" | "),
  venue: ({ paper }) => paper.venue,
  doi: ({ paper }) => paper.doi,
  keywords: ({ paper }) => paper.keywords.join(" | "),
  cited_by_count: ({ paper }) => paper.cited_by_count,
  references_count: ({ paper }) => paper.references_count,
  is_seed: ({ paper }) => (paper.is_seed ? "True" : "False"),
  openalex_url: ({ paper }) => paper.source_id && openAlexUrl(paper.source_id),
  scent_score: ({ score }) => score,
  cluster: ({ cluster }) => cluster,
  decision: formatDecision,
  note: (entry) => shownDecision(entry)?.note ?? null,
  reason: (entry) => shownDecision(entry)?.reason ?? null,
  why: ({ paper, state, why }) => `${paper.is_retracted ? "RETRACTED; " : ""}${why ?? describeDecision(state)}`,
  revision: ({ state }) => state.revision,
  stage: ({ stage }) => stage,
  abstract: ({ paper }) => paper.abstract,
};

/**
 * The sheet's column names. Sheets for the later stages have a `stage` column; without it, `curate apply` would count
 * their exclusions at screening unless given `--stage`.
 */
export const sheetColumns = (stage: Stage): string[] =>
  Object.keys(COLUMNS).filter((name) => name !== "stage" || stage !== "screening");

/** The header, then one row for each entry. */
export function* sheetRows(entries: readonly SheetEntry[], stage: Stage): Generator<SheetCell[]> {
  const columns = sheetColumns(stage);
  yield columns;
  for (const entry of entries) yield columns.map((name) => COLUMNS[name](entry));
}
