// The PRISMA flow as `read prisma` returns it and the diagram draws it. Where the PRISMA2020 R package has a key for
// a box, that key is used.
import * as z from "zod";
import { COUNTED_AS } from "../records/search.js";
import type { Flow } from "./flow.js";
import type { Included } from "./included.js";
import { searchReport } from "./search-report.js";

const count = z.int();
const ifRecorded = z.int().nullable().describe("Null while the review has not used that stage");
const reasons = z.array(z.object({ reason: z.string().nullable(), count }));
const studies = z.int().nullable().describe("Null until the workspace has a protocol or a link between reports");

const flowCounts = z.object({
  database_results: count,
  register_results: count,
  website_results: count,
  organisation_results: count,
  citations_results: count.describe("Papers found only by chain, seed --ids or a file that is counted as citations"),
  duplicates: count,
  excluded_automatic: count.describe("By curate filter and curate stop"),
  excluded_other: count,
  records_screened: count.describe("Includes those that await screening"),
  records_excluded: count,
  dbr_sought_reports: ifRecorded,
  dbr_notretrieved_reports: ifRecorded,
  dbr_assessed: ifRecorded,
  dbr_excluded: ifRecorded,
  other_sought_reports: ifRecorded,
  other_notretrieved_reports: ifRecorded,
  other_assessed: ifRecorded,
  other_excluded: ifRecorded,
  new_studies: studies,
  new_reports: count.describe("The included papers; with --since, those that were not included then"),
  previous_studies: studies.optional(),
  previous_reports: count.optional().describe("With --since, the papers that were included in the snapshot"),
  total_studies: studies.optional(),
  total_reports: count.optional().describe("With --since, all papers that are included now"),

  previous_duplicates: count.optional().describe("With --since, the duplicates of papers that were already decided"),
  excluded_by_stop: count.describe("The part of excluded_automatic that curate stop set aside"),
  records_pending: count.describe("Awaiting screening"),
  dbr_pending: count.describe("Sought, and awaiting assessment"),
  dbr_excluded_reasons: reasons,
  dbr_included: count,
  added_by_id: count.describe("The part of citations_results that only seed --ids found"),
  other_duplicates: count.describe(
    "Works found by other methods that were already in the library; not in that arm's results",
  ),
  other_excluded_automatic: count,
  other_excluded_by_stop: count,
  other_records_excluded: count,
  other_records_pending: count,
  other_pending: count,
  other_excluded_reasons: reasons,
  other_included: count,
});
export type FlowCounts = z.output<typeof flowCounts>;

export const prismaSummary = z.object({
  flow: flowCounts,
  included_at: z.enum(["screening", "fulltext"]).describe("The stage at which an acceptance is an inclusion"),
  sources: z
    .array(z.object({ name: z.string(), counted_as: z.enum(COUNTED_AS), records: count }))
    .describe("The databases and registers in the first box, most records first"),
  indexes: z
    .array(
      z.object({
        name: z.string(),
        papers: count.describe("Found by its searches and chains"),
        found_only_here: count.describe("Of those, the papers that no other index, file or list of ids gave"),
        accepted_only_here: count,
      }),
    )
    .describe("Each index that b2g searched or chained in, over the whole library"),
  searches: z.array(searchReport),
  notes: z.array(z.string()),
});
export type PrismaSummary = z.output<typeof prismaSummary>;

export function toFlowCounts(flow: Flow, { newStudies, previous, total }: Included): FlowCounts {
  const { databases, other, identified } = flow;
  return {
    database_results: identified.database,
    register_results: identified.register,
    website_results: identified.website,
    organisation_results: identified.organisation,
    citations_results: identified.citations + identified.ids,
    duplicates: databases.duplicates,
    excluded_automatic: databases.filtered,
    excluded_other: 0,
    records_screened: databases.papers - databases.filtered,
    records_excluded: databases.excluded,
    dbr_sought_reports: databases.sought,
    dbr_notretrieved_reports: databases.notRetrieved,
    dbr_assessed: databases.assessed,
    dbr_excluded: databases.ineligible,
    other_sought_reports: other.sought,
    other_notretrieved_reports: other.notRetrieved,
    other_assessed: other.assessed,
    other_excluded: other.ineligible,
    new_studies: newStudies,
    new_reports: databases.included + other.included,
    ...(previous && {
      previous_studies: previous.studies,
      previous_reports: previous.reports,
      total_studies: total.studies,
      total_reports: total.reports,
      previous_duplicates: flow.foundAgain,
    }),
    excluded_by_stop: databases.stopped,
    records_pending: databases.awaitingScreening,
    dbr_pending: databases.awaitingAssessment,
    dbr_excluded_reasons: databases.reasons.ineligible,
    dbr_included: databases.included,
    added_by_id: identified.ids,
    other_duplicates: other.duplicates,
    other_excluded_automatic: other.filtered,
    other_excluded_by_stop: other.stopped,
    other_records_excluded: other.excluded,
    other_records_pending: other.awaitingScreening,
    other_pending: other.awaitingAssessment,
    other_excluded_reasons: other.reasons.ineligible,
    other_included: other.included,
  };
}
