// Our own limits, which hold for every index. Each index's folder has that service's limits.

export const RETRIES = { most: 4, afterTimeout: 1, firstDelayMs: 200 };
/** The longest total wait for one request, unless the index needs more. */
export const MAX_WAIT_SECONDS = 60;
/** A request times out after this long without data. OpenAlex's gateway gives up after 9 seconds. */
export const TIMEOUT_SECONDS = 15;
/** A reply that arrives slowly may take this many times the timeout in total. */
export const REPLY_TIMEOUT_FACTOR = 8;
export const MOST_REDIRECTS = 3;
export const MOST_REPLY_BYTES = 128 << 20;

/** The most single look-ups in one run, in each index, for works missing from a batch. */
export const SINGLE_LOOKUPS = 100;

/** How long the saved replies of a finished run can be reused. */
export const REPLY_LIFETIME_MS = 24 * 3600 * 1000;
