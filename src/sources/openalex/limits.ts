// OpenAlex's prices and limits as of November 2026, with our safety margins. OpenAlex changes them often.

export const BASE_URL = "https://api.openalex.org";
export const KEY_PAGE = "https://openalex.org/settings/api-key";

/** Credits for one request, that is, for one page. `native` is a user's own filter that contains no text search. */
export const PRICE = { single: 0, list: 1, native: 1, search: 10 } as const;
export const CREDITS_PER_DOLLAR = 10_000;

export const PAGE_SIZE = 100;
/** Numbered pages reach only this many results. Cursor paging goes further, but needs an API key. */
export const PAGING_DEPTH = 10_000;
/** The most values that one filter may join with `|`. */
export const MOST_OR_VALUES = 100;
/** In a list, OpenAlex truncates a work's authors to this many. A single look-up returns them all. */
export const LISTED_AUTHORS = 100;
/** The longest encoded search or filter. The request line may have 8,190 bytes, including the fields and a cursor. */
export const QUERY_BYTES = 6_800;

/** The fewest letters that must come before a `*`. */
export const WILDCARD_STEM = 3;
/**
 * A phrase may contain wildcards only if it is the entire query: one wildcard, or two with at least `stem` letters
 * before each.
 */
export const PHRASE_WILDCARDS = { most: 2, stem: 4 };
/** A query may have at most `most` phrases of over `length` characters. */
export const LONG_PHRASES = { most: 3, length: 80 };
/** The largest edit distance of a fuzzy word (`peat~2`). */
export const MOST_EDITS = 2;

/** Slightly under OpenAlex's limits of 10 and 30. */
export const REQUESTS_PER_SECOND = { keyless: 9, withKey: 28 };
/** Searches with more Boolean operators than this are limited to one request a second. */
export const BROAD_SEARCH_OPERATORS = 5;
export const CONCURRENT_REQUESTS = 6;

/* The limits below are our own choices. */

/** The most queries that one search may be split into. Each query is paid for separately. */
export const MOST_QUERIES = 40;
/** The most pairs of terms that one proximity operator may be expanded into. */
export const MOST_NEAR_PAIRS = 12;
/** The most works in one run that are fetched again because a list may have cut their authors. */
export const AUTHOR_LOOKUPS = 100;

/** The longest total `Retry-After` wait for one request of a new account, which OpenAlex throttles. */
export const NEW_ACCOUNT_WAIT_SECONDS = 300;
/** If a 429 reply gives no reason, a `Retry-After` longer than this means that the day's credits are spent. */
export const SPENT_BUDGET_SECONDS = 300;
