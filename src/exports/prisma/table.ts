import { NO_REASON, type ReasonCount } from "../../domain/prisma/flow.js";
import type { PrismaSummary } from "../../domain/prisma/summary.js";
import { csvRow } from "../common/csv.js";

/**
 * The rows that the PRISMA2020 R package expects, in its template's order. The columns are data, node, box and the
 * box's text.
 */
const ROWS = [
  ["NA", "node4", "prevstud", "Previous studies"],
  ["previous_studies", "node5", "box1", "Studies included in previous version of review"],
  ["previous_reports", "NA", "box1", "Reports of studies included in previous version of review"],
  ["NA", "node6", "newstud", "Identification of studies via databases and registers"],
  ["database_results", "node7", "box2", "Databases"],
  ["database_specific_results", "NA", "box2", "Each database"],
  ["register_results", "NA", "box2", "Registers"],
  ["register_specific_results", "NA", "box2", "Each register"],
  ["NA", "node16", "othstud", "Identification of studies via other methods"],
  ["website_results", "node17", "box11", "Websites"],
  ["organisation_results", "NA", "box11", "Organisations"],
  ["citations_results", "NA", "box11", "Citation searching"],
  ["duplicates", "node8", "box3", "Duplicate records"],
  ["excluded_automatic", "NA", "box3", "Records marked ineligible by automation tools"],
  ["excluded_other", "NA", "box3", "Records removed for other reasons"],
  ["records_screened", "node9", "box4", "Records screened"],
  ["records_excluded", "node10", "box5", "Records excluded"],
  ["dbr_sought_reports", "node11", "box6", "Reports sought for retrieval"],
  ["dbr_notretrieved_reports", "node12", "box7", "Reports not retrieved"],
  ["other_sought_reports", "node18", "box12", "Reports sought for retrieval"],
  ["other_notretrieved_reports", "node19", "box13", "Reports not retrieved"],
  ["dbr_assessed", "node13", "box8", "Reports assessed for eligibility"],
  ["dbr_excluded", "node14", "box9", "Reports excluded"],
  ["other_assessed", "node20", "box14", "Reports assessed for eligibility"],
  ["other_excluded", "node21", "box15", "Reports excluded"],
  ["new_studies", "node15", "box10", "Studies included in review"],
  ["new_reports", "NA", "box10", "Reports included in review"],
  ["total_studies", "node22", "box16", "Total studies included in review"],
  ["total_reports", "NA", "box16", "Total reports included in review"],
  ["identification", "node1", "identification", "Identification"],
  ["screening", "node2", "screening", "Screening"],
  ["included", "node3", "included", "Included"],
  ["total_studies_ma", "node23", "box17", "Total studies included in meta-analysis"],
  ["total_reports_ma", "NA", "box17", "Total reports included in meta-analysis"],
] as const;
type Key = (typeof ROWS)[number][0];

/**
 * Makes a label safe for the R package, which splits lists at commas and semicolons and puts each label between single
 * quotes in Graphviz code.
 */
const sanitiseLabel = (label: string): string =>
  label
    .replace(/[,;\\]/g, " /")
    .replace(/['"]/g, "’")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/^[\s=+@-]+/, "");

const formatList = (items: readonly { name: string; count: number }[]): string =>
  items.map(({ name, count }) => `${sanitiseLabel(name)}, ${count}`).join("; ");

/** The R package draws these rows as lists, and fails on `NA` in place of one. */
function formatExclusions(reasons: readonly ReasonCount[], total: number | null): string | number {
  if (total === null) return "Not recorded";
  return formatList(reasons.map(({ reason, count }) => ({ name: reason ?? NO_REASON, count }))) || total;
}

/** Text to append to box labels, for what the R package has no box for, such as pending records. */
function buildRemarks({ flow, included_at }: PrismaSummary): Partial<Record<Key, string | false>> {
  const pending = (count: number): string | false => count > 0 && `, of which ${count} pending`;
  const update = flow.previous_reports !== undefined && " since the previous version";
  return {
    citations_results: flow.added_by_id > 0 && ` and ${flow.added_by_id} added by identifier`,
    records_screened: pending(flow.records_pending),
    dbr_sought_reports: pending(flow.dbr_pending),
    other_sought_reports: pending(flow.other_pending),
    new_studies: update,
    new_reports: `${update || ""}${included_at === "screening" ? " (accepted at screening)" : ""}`,
  };
}

/**
 * Writes the counts as CSV for `PRISMA_data(read.csv(…))` in R. The file has no byte order mark, which R would read as
 * part of the first column's name.
 */
export function renderTable(summary: PrismaSummary): string {
  const { flow, sources } = summary;
  const listSources = (kind: string): string | number =>
    formatList(
      sources.flatMap(({ name, counted_as, records }) => (counted_as === kind ? { name, count: records } : [])),
    ) || 0;
  const values: Partial<Record<Key, string | number | null>> = {
    // The package needs numbers for the previous version, even in a new review.
    previous_reports: 0,
    total_studies: flow.new_studies,
    total_reports: flow.new_reports,
    ...flow,
    previous_studies: flow.previous_reports ? flow.previous_studies : 0,
    database_specific_results: listSources("database"),
    register_specific_results: listSources("register"),
    dbr_excluded: formatExclusions(flow.dbr_excluded_reasons, flow.dbr_excluded),
    other_excluded: formatExclusions(flow.other_excluded_reasons, flow.other_excluded),
  };
  const remarks = buildRemarks(summary);
  const rows = ROWS.map(([key, node, box, label]) => {
    const tooltip = node === "NA" ? "NA" : label;
    return [key, node, box, label, label + (remarks[key] || ""), tooltip, "NA", values[key] ?? "NA"];
  });
  return [["data", "node", "box", "description", "boxtext", "tooltips", "url", "n"], ...rows].map(csvRow).join("");
}
