// The limits of NCBI's E-utilities as of November 2026.

export const BASE_URL = "https://eutils.ncbi.nlm.nih.gov";
export const REQUESTS_PER_SECOND = { keyless: 3, withKey: 10 };

/** A search gives at most this many PMIDs, however many records match. */
export const SEARCH_CAP = 9999;
/** Every record's entry date is in this period. */
export const ENTRY_DATES = { from: "1800-01-01", to: "2100-12-31" };
/** The fewest letters that must come before a `*`. */
export const WILDCARD_STEM = 4;

/** How many ids go into one request. These are our own choices. */
export const BATCH_SIZES = { records: 200, links: 100, terms: 100 };
