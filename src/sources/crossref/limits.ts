// Crossref's limits as of October 2026. A contact address selects the polite pool. Replies may state other limits.

export const BASE_URL = "https://api.crossref.org";

export const POOLS = {
  public: { single: 5, list: 1, concurrency: 1 },
  polite: { single: 10, list: 3, concurrency: 3 },
};

/** The most DOIs in one list request, and the most bytes that they take in its URL. These are our own choices. */
export const BATCH = { items: 50, size: 3800 };
/** How many matches of a title are compared with the paper. */
export const TITLE_MATCHES = 5;
