// The limits of Semantic Scholar's Graph API as of September 2026.

export const BASE_URL = "https://api.semanticscholar.org";
/** With a key. Callers without one share a pool with everyone else, which may refuse any request. */
export const REQUESTS_PER_SECOND = 1;
/** A refusal states no wait, and the service requires that each wait be longer than the last. */
export const BACKOFF = { firstSeconds: 2, retries: 5, maxTotalSeconds: 120 };

/** The most characters of a title that are sent, which keeps the URL short in any script. */
export const LONGEST_QUERY = 300;
export const MOST_IDS = 500;
/** A reply holds at most 9,999 links and silently leaves out the rest. We leave room for counts that are too low. */
export const MOST_NESTED_LINKS = 9000;
export const PAGE_SIZE = 1000;
/** `offset + limit` must stay below this. */
export const PAGING_DEPTH = 10_000;
