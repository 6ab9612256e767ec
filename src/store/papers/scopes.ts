import type { Scope } from "../../domain/records/paper.js";

/** For each `--scope`, the SQL condition that a row of `papers` is in it. */
export const IN_SCOPE: Record<Scope, string> = {
  all: "curation_status <> 'rejected'",
  accepted: "(curation_status = 'accepted' OR is_seed AND curation_status <> 'rejected')",
  seeds: "(is_seed AND curation_status <> 'rejected')",
  // Acceptance at an earlier stage counts only while no paper has reached the full-text stage.
  included: `(curation_status = 'accepted'
    AND (stage = 'fulltext' OR NOT EXISTS (FROM main.papers assessed WHERE assessed.stage = 'fulltext')))`,
};
