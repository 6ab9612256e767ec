// Runs one analysis on loaded data, and adds what all have in common: coverage, shared parameters and the limit.

import type { AnalysisResult, Options, Result } from "../../domain/analyses/analysis.js";
import type { AnalysisData, Coverage, Field } from "../../domain/analyses/data.js";
import { type AnalysisName, getAnalysis } from "../../domain/analyses/index.js";
import { listKnown, listRowLengths } from "../../domain/analyses/statistics.js";
import { describeField } from "../../domain/analyses/wording.js";
import { formatCount } from "../../domain/common/text.js";
import type { Scope } from "../../domain/records/paper.js";
import type { LoadedData } from "./load.js";

/** The flags that chose the papers and keywords, as they are stated with every result. */
export type StatedChoices = { scope: Scope; where?: string; thesaurus?: string };

export const DEFAULT_LIMIT = 20;

/** What the columns of an export are called that hold each field. */
const EXPORTED_AS: Record<Field, string> = {
  year: "publication years",
  citations: "citation counts",
  authors: "authors",
  sources: "source titles",
  institutions: "affiliations",
  countries: "affiliations",
  keywords: "keywords",
  references: "cited references",
};

export function countPapersWith(data: AnalysisData, field: Field): number {
  if (field === "year") return data.papers.filter(({ year }) => year !== null).length;
  if (field === "citations") return data.papers.filter(({ cited_by_count }) => cited_by_count !== null).length;
  return listKnown(listRowLengths(data[field].ofPapers)).length;
}

export function explainMissingField(field: Field, parameters: Record<string, unknown>): string {
  const other =
    field === "keywords" && parameters.keywords !== "both" ? "Try --keywords both. Otherwise export" : "Export";
  return (
    `No paper has ${describeField(field, parameters)}. ${other} the records again with their ${EXPORTED_AS[field]}, ` +
    "or fetch those from OpenAlex with b2g seed --resolve."
  );
}

function listSharedNotes(
  { data, severalCounts }: LoadedData,
  fields: readonly Field[],
  parameters: Result["parameters"],
): string[] {
  const notes: string[] = [];
  if (fields.includes("citations") && severalCounts > 0)
    notes.push(
      `Of differing citation counts the highest is used (${formatCount(severalCounts, "paper")}), so no one database will give these totals.`,
    );
  const referenceYear = (parameters.reference_year as number | null | undefined) ?? Infinity;
  const later = data.papers.filter(({ year }) => year !== null && year > referenceYear).length;
  if (later > 0)
    notes.push(`The reference year is before ${formatCount(later, "paper")}, for which there is no rate per year.`);
  return notes;
}

export function runAnalysis(
  name: AnalysisName,
  loaded: LoadedData,
  choices: StatedChoices,
  options: Options,
): AnalysisResult & { name: AnalysisName } {
  const { data, keywords } = loaded;
  const analysis = getAnalysis(name);
  const { requires, uses = [] } = analysis.describe(options);
  const fields = [...requires, ...uses];
  const coverage: Coverage = { papers: data.papers.length };
  for (const field of fields) coverage[`with_${field}`] = countPapersWith(data, field);

  const result = analysis.run(data, options);
  const parameters = { ...choices, ...(fields.includes("keywords") && { keywords }), ...result.parameters };
  const missing = requires.find((field) => coverage[`with_${field}`] === 0);
  const rows = missing ? [] : result.rows;
  return {
    name,
    parameters,
    coverage,
    summary: result.summary,
    rows: rows.slice(0, options.limit),
    count: missing ? 0 : (result.count ?? rows.length),
    notes: missing ? [] : [...(result.notes ?? []), ...listSharedNotes(loaded, fields, parameters)],
    reason: missing ? explainMissingField(missing, parameters) : result.reason,
  };
}
