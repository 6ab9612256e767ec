import type { Flow } from "./flow.js";

type TemplateCounts = Record<
  | `${"database" | "register" | "website" | "organisation" | "citations"}_results`
  | `excluded_${"automatic" | "other"}`
  | `records_${"screened" | "excluded"}`
  | "duplicates"
  | "new_reports",
  number
> &
  Record<
    `${"dbr" | "other"}_${"sought_reports" | "notretrieved_reports" | "assessed" | "excluded"}` | "new_studies",
    number | null
  >;

/**
 * The flow's counts under the keys of the PRISMA2020 R package. `new_studies` is `null`, because the library does not
 * know which reports belong to one study.
 */
export const toTemplateCounts = ({ databases, other }: Flow): TemplateCounts => ({
  database_results: databases.identified,
  register_results: 0,
  website_results: 0,
  organisation_results: 0,
  citations_results: other.identified,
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
  new_studies: null,
  new_reports: databases.included + other.included,
});
