import * as z from "zod";
import { searchReport } from "../../domain/prisma/search-report.js";
import { toTemplateCounts } from "../../domain/prisma/template.js";
import { defineQuery, READS } from "../pipeline/command.js";
import { readPrismaReport } from "./report.js";

const count = z.int();
const ifRecorded = z.int().nullable().describe("Null while the review has not used that stage");
const reasons = z.array(z.object({ reason: z.string().nullable(), count }));

const flow = z.object({
  database_results: count,
  register_results: count,
  website_results: count,
  organisation_results: count,
  citations_results: count.describe("Papers found only by chain or seed --ids"),
  duplicates: count,
  excluded_automatic: count.describe("By curate filter"),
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
  new_studies: z.int().nullable().describe("Null: which reports belong to one study is not recorded"),
  new_reports: count.describe("The included papers"),

  records_pending: count.describe("Awaiting screening"),
  dbr_pending: count.describe("Sought, and awaiting assessment"),
  dbr_excluded_reasons: reasons,
  dbr_included: count,
  other_duplicates: count.describe(
    "Works found by other methods that were already in the library; not in citations_results",
  ),
  other_excluded_automatic: count,
  other_records_excluded: count,
  other_records_pending: count,
  other_pending: count,
  other_excluded_reasons: reasons,
  other_included: count,
});

export default defineQuery({
  name: "read prisma",
  summary: "Count the PRISMA 2020 flow, and list every search",
  details: "The counts are computed from the records and decisions. export --format prisma draws the diagram.",
  examples: ["b2g read prisma"],
  input: z.object({}),
  output: z.object({
    flow,
    included_at: z.enum(["screening", "fulltext"]).describe("The stage at which an acceptance is an inclusion"),
    searches: z.array(searchReport),
    notes: z.array(z.string()),
  }),
  effects: READS,

  async run(_, context) {
    const { flow, searches, notes } = await context.read(readPrismaReport);
    const { databases, other } = flow;
    return {
      flow: {
        ...toTemplateCounts(flow),
        records_pending: databases.awaitingScreening,
        dbr_pending: databases.awaitingAssessment,
        dbr_excluded_reasons: databases.reasons.ineligible,
        dbr_included: databases.included,
        other_duplicates: other.duplicates,
        other_excluded_automatic: other.filtered,
        other_records_excluded: other.excluded,
        other_records_pending: other.awaitingScreening,
        other_pending: other.awaitingAssessment,
        other_excluded_reasons: other.reasons.ineligible,
        other_included: other.included,
      },
      included_at: flow.includedAt,
      searches,
      notes,
    };
  },
});
