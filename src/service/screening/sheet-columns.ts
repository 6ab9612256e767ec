import type { Stage } from "../../domain/records/decision.js";
import { openAlexUrl } from "../../domain/records/identifiers.js";
import type { Paper } from "../../domain/records/paper.js";
import { inWords, outcomeAt, type ScreeningState } from "../../domain/screening/stages.js";
import type { SheetCell } from "./ports.js";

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

export type SheetEntry = {
  paper: Pick<Paper, "id" | (typeof SHEET_FIELDS)[number]>;
  standing: ScreeningState;
  /** The stage that the sheet is for. */
  stage: Stage;
  scent: number | null;
  why: string | null;
  cluster: number | null;
};

function decisionOf({ standing, stage }: SheetEntry): string {
  const outcome = outcomeAt(standing, stage);
  return outcome === "candidate" ? "undecided" : outcome;
}

/** A reason or note belongs to the stage at which it was given. */
const shownDecision = ({ standing, stage }: SheetEntry): ScreeningState | undefined =>
  standing.stage === stage && standing.status !== "candidate" ? standing : undefined;

/** The columns of the Python bib2graph, in its order and spelling, then ours. The abstract is last, where it has room. */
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
  scent_score: ({ scent }) => scent,
  cluster: ({ cluster }) => cluster,
  decision: decisionOf,
  note: (entry) => shownDecision(entry)?.note ?? null,
  reason: (entry) => shownDecision(entry)?.reason ?? null,
  why: ({ paper, standing, why }) => `${paper.is_retracted ? "RETRACTED; " : ""}${why ?? inWords(standing)}`,
  revision: ({ standing }) => standing.revision,
  stage: ({ stage }) => stage,
  abstract: ({ paper }) => paper.abstract,
};

/** A sheet for a later stage says so, or applying it without `--stage` would count its exclusions at screening. */
export const sheetColumns = (stage: Stage): string[] =>
  Object.keys(COLUMNS).filter((name) => name !== "stage" || stage !== "screening");

/** The header, then one row for each entry. */
export function* sheetRows(entries: readonly SheetEntry[], stage: Stage): Generator<SheetCell[]> {
  const columns = sheetColumns(stage);
  yield columns;
  for (const entry of entries) yield columns.map((name) => COLUMNS[name](entry));
}
