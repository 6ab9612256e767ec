/** The process exit code for each error code. Scripts rely on these numbers. */
export const EXIT_CODES = {
  B2G_ERROR: 1,
  USAGE_ERROR: 1,
  DATA_ERROR: 2,
  DEPENDENCY_ERROR: 3,
  NETWORK_ERROR: 4,
  STORE_ERROR: 5,
  INTERRUPTED: 130,
} as const;
export type ErrorCode = keyof typeof EXIT_CODES;

type SubcodeInfo = { code: ErrorCode; retryable: boolean; meaning: string; action: string };

/** Specific failures that a calling program can tell apart, each with its meaning and what to do about it. */
export const SUBCODES = {
  STALE_PROPOSAL: {
    code: "DATA_ERROR",
    retryable: false,
    meaning: "A paper was decided after the proposal was made.",
    action: "Deny the proposal, read the papers again and propose anew.",
  },
  RATE_LIMITED: {
    code: "NETWORK_ERROR",
    retryable: true,
    meaning: "An index kept answering 429, or the day's OpenAlex credits are spent.",
    action: "Wait retry_after_s seconds, then run the same command: it resumes. A key raises the limit.",
  },
  UPSTREAM_TIMEOUT: {
    code: "NETWORK_ERROR",
    retryable: true,
    meaning: "An index answered 504, or did not answer in time.",
    action: "If retryable, run the same command later; if not, narrow the search.",
  },
  QUERY_TOO_COMPLEX: {
    code: "NETWORK_ERROR",
    retryable: false,
    meaning: "An index refused the search as too long or too wide.",
    action: "Use fewer terms or longer wildcard stems, or seed it in parts.",
  },
  AUTH_REQUIRED: {
    code: "NETWORK_ERROR",
    retryable: false,
    meaning: "An index refused the key, or needs one.",
    action: "Ask the user to set or correct the variable that the message names.",
  },
  UPSTREAM_UNAVAILABLE: {
    code: "NETWORK_ERROR",
    retryable: true,
    meaning: "No connection, a server fault, or a reply that is not what it should be.",
    action: "Run the same command later: it resumes.",
  },
  BUDGET_REACHED: {
    code: "NETWORK_ERROR",
    retryable: false,
    meaning: "The next request would pass --max-credits.",
    action: "Ask the user before spending more; the same command goes on from the saved replies.",
  },
  STORE_LOCKED: {
    code: "STORE_ERROR",
    retryable: true,
    meaning: "Another program held the library for longer than B2G_LOCK_TIMEOUT.",
    action: "Run the same command again once that program is done.",
  },
  STORE_CORRUPT: {
    code: "STORE_ERROR",
    retryable: false,
    meaning: "The library or snapshot is damaged, or is not one of ours.",
    action: "Restore a snapshot into a new workspace. The damaged file is left as it is.",
  },
  STORE_TOO_NEW: {
    code: "STORE_ERROR",
    retryable: false,
    meaning: "The library or snapshot was written by a later release.",
    action: "Upgrade bib2graph.",
  },
  STORE_NOT_ADOPTED: {
    code: "STORE_ERROR",
    retryable: false,
    meaning: "The workspace belongs to the Python bib2graph.",
    action: "Run the fix_command: b2g init adopts it and keeps a backup.",
  },
} as const satisfies Record<string, SubcodeInfo>;
export type Subcode = keyof typeof SUBCODES;

export type ErrorDetails = {
  /** The arguments, after `b2g`, of a command that helps with the error and can be run without editing. */
  fix?: readonly string[];
  retryable?: boolean;
  retryAfterSeconds?: number;
  /** Keys to put in `data` of the JSON error output. */
  data?: Record<string, unknown>;
  cause?: unknown;
};

/** The error class for every expected failure. Its message names the cause and what to do about it. */
export class B2gError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: ErrorDetails = {},
    readonly subcode?: Subcode,
  ) {
    super(message, { cause: details.cause });
  }

  get retryable(): boolean {
    return this.details.retryable ?? (this.subcode !== undefined && SUBCODES[this.subcode].retryable);
  }
}

export const usageError = (message: string, details?: ErrorDetails): B2gError =>
  new B2gError("USAGE_ERROR", message, details);

export const dataError = (message: string, details?: ErrorDetails): B2gError =>
  new B2gError("DATA_ERROR", message, details);

export const storeError = (message: string, details?: ErrorDetails): B2gError =>
  new B2gError("STORE_ERROR", message, details);

/** Creates an error with a subcode. The subcode determines the error code. */
export const subcodeError = (subcode: Subcode, message: string, details?: ErrorDetails): B2gError =>
  new B2gError(SUBCODES[subcode].code, message, details, subcode);

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));
