/* OpenAlex's prices and limits as of November 2026, and the margins that we keep. They change often. */

export const BASE_URL = "https://api.openalex.org";
export const KEY_PAGE = "https://openalex.org/settings/api-key";

/** In credits. A search pays for each page; `native` is a user's own filter with no search in it. */
export const PRICE = { single: 0, list: 1, native: 1, search: 10 } as const;
export const CREDITS_PER_DOLLAR = 10_000;

export const PAGE_SIZE = 100;
/** Numbered pages end here. Cursors go on, but need a key. */
export const PAGING_DEPTH = 10_000;
export const MOST_OR_VALUES = 100;
/** Lists cut a work's authors here; a single look-up does not. */
export const LISTED_AUTHORS = 100;
/** For the encoded search or filter. The whole request line may take 8,190, with the fields and a cursor. */
export const QUERY_BYTES = 6_800;

export const WILDCARD_STEM = 3;
/** A phrase takes wildcards only as the entire query: one, or two with longer stems. */
export const PHRASE_WILDCARDS = { most: 2, stem: 4 };
export const LONG_PHRASES = { most: 3, length: 80 };
export const MOST_EDITS = 2;

/** The service allows 10 and 30. */
export const REQUESTS_A_SECOND = { keyless: 9, withKey: 28 };
/** A search with more operators than this goes once a second. */
export const BROAD_SEARCH_OPERATORS = 5;
export const CONCURRENT_REQUESTS = 6;

/* Ours alone. */

/** Each is paid for separately. */
export const MOST_QUERIES = 40;
/** Pairs of phrases that one proximity operator may be spelt out as. */
export const MOST_NEAR_PAIRS = 12;
/** In one run, for ids that a batch left out; as many again for cut author lists. */
export const SINGLE_LOOKUPS = 100;
/** A finished list with less than this share of its announced count is reported. */
export const COMPLETE_SHARE = 0.98;

export const RETRIES = { most: 4, afterTimeout: 1, firstDelayMs: 200 };
/** Seconds of `Retry-After` that one request may wait in all. A new account's pacing asks for up to five minutes. */
export const PATIENCE = { usual: 60, newAccount: 300 };
/** With no reason given, a longer `Retry-After` means that the day's budget is spent. */
export const SPENT_BUDGET_SECONDS = 300;
/** Seconds of silence. The gateway itself gives up after 9. */
export const TIMEOUT_SECONDS = 15;
/** A reply that trickles in gets this many timeouts in all. */
export const TIMEOUTS_A_REPLY = 8;
export const MOST_REDIRECTS = 3;
export const MOST_REPLY_BYTES = 128 << 20;

export const REPLY_LIFETIME_MS = 24 * 3600 * 1000;
