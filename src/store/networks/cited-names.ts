// Queries for the first author and the source of every work that has one, as (work, name, is_from_record).
import type { CitedKind } from "../../service/networks/ports.js";

/** A cited work without a title has its volume and page after its venue, as in `FEN REV 7:40`. */
const VENUE =
  "CASE WHEN title IS NULL AND openalex IS NULL THEN regexp_replace(venue, ' (\\S*\\d\\S*|\\S+:\\S+)$', '') ELSE venue END";

export const CITED_NAMES: Record<CitedKind, string> = {
  authors: `
    SELECT work, author AS name, openalex IS NOT NULL AS is_from_record FROM works WHERE paper IS NULL AND author IS NOT NULL
    UNION ALL SELECT work, name, true FROM works JOIN authorships USING (paper) WHERE position = 1`,
  sources: `
    SELECT work, ${VENUE} AS name, openalex IS NOT NULL AS is_from_record FROM works WHERE paper IS NULL AND venue IS NOT NULL
    UNION ALL SELECT work, papers.venue, true FROM works JOIN papers USING (paper) WHERE papers.venue IS NOT NULL`,
};
