import { IS_AUTOMATIC } from "./conditions.js";

/**
 * The decision that gives each paper its status: the latest on any of its records, where one that a merge kept counts
 * as made at that merge. `revision` is the last run that decided the paper. `members` is a table of (record, paper).
 */
export const selectCurrentDecisions = (members = "members"): string => `
  SELECT DISTINCT ON (paper) paper, decision, status, stage, ${IS_AUTOMATIC} AS automatic,
    max(decisions.run) OVER (PARTITION BY paper) AS revision
  FROM decisions JOIN ${members} USING (record) LEFT JOIN kept_decisions USING (decision, record)
  ORDER BY coalesce(latest, decision) DESC, kept DESC NULLS LAST`;
