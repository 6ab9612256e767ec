import { type Arm, type Flow, NO_REASON } from "../../domain/prisma/flow.js";
import { toTemplateCounts } from "../../domain/prisma/template.js";
import type { PrismaReport } from "../../service/prisma/ports.js";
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
  ["excluded_automatic", "NA", "box3", "Records marked ineligible by filters"],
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

const formatExclusions = ({ reasons, ineligible }: Arm): string | number | null =>
  formatList(reasons.ineligible.map(({ reason, count }) => ({ name: reason ?? NO_REASON, count }))) || ineligible;

/** Text to append to box labels, for what the R package has no box for, such as pending records. */
function buildRemarks({ databases, other, addedById, includedAt }: Flow): Partial<Record<Key, string | false>> {
  const pending = (count: number): string | false => count > 0 && `, of which ${count} pending`;
  return {
    citations_results: addedById > 0 && ` and ${addedById} added by identifier`,
    records_screened: pending(databases.awaitingScreening),
    dbr_sought_reports: pending(databases.awaitingAssessment),
    other_sought_reports: pending(other.awaitingAssessment),
    new_reports: includedAt === "screening" && " (accepted at screening)",
  };
}

/**
 * Writes the counts as CSV for `PRISMA_data(read.csv(…))` in R. The file has no byte order mark, which R would read as
 * part of the first column's name.
 */
export function renderTable({ flow, sources }: PrismaReport): string {
  const counts = toTemplateCounts(flow);
  const values: Partial<Record<Key, string | number | null>> = {
    ...counts,
    database_specific_results: formatList(sources) || 0,
    register_specific_results: 0,
    dbr_excluded: formatExclusions(flow.databases),
    other_excluded: formatExclusions(flow.other),
    total_reports: counts.new_reports,
  };
  const remarks = buildRemarks(flow);
  const rows = ROWS.map(([key, node, box, label]) => {
    const tooltip = node === "NA" ? "NA" : label;
    return [key, node, box, label, label + (remarks[key] || ""), tooltip, "NA", values[key] ?? "NA"];
  });
  return [["data", "node", "box", "description", "boxtext", "tooltips", "url", "n"], ...rows].map(csvRow).join("");
}
