// Turns each way in which a request can fail into a message for the user and a plan for retrying.
import { type B2gError, getErrorMessage, type Subcode, subcodeError } from "../../domain/common/errors.js";
import { toPlainText } from "../../domain/common/markup.js";
import { formatCount, shorten } from "../../domain/common/text.js";
import { MAX_WAIT_SECONDS, RETRIES } from "./limits.js";
import type { Settings } from "./settings.js";
import type { ResponseHead } from "./transport.js";

const QUOTED_LENGTH = 300;
export const RESUME = "the same command goes on from the saved replies";

/** A failed request. `recovery` says what to try next, and `error` is what the user sees if that fails too. */
export class HttpError extends Error {
  constructor(
    readonly error: B2gError,
    readonly recovery: {
      retries?: number;
      /** The wait that the server asked for, the longest total that we accept, and whether each retry doubles it. */
      wait?: { seconds: number; maxTotalSeconds: number; why: string; doubles?: boolean };
      /** What the caller can try: split the batch in half, or read the list again from its first page. */
      remedy?: "halve" | "restart";
    } = {},
  ) {
    super(error.message);
  }
}

export const unavailableError = (what: string): HttpError =>
  new HttpError(subcodeError("UPSTREAM_UNAVAILABLE", `${what}. Try again later: ${RESUME}.`), {
    retries: RETRIES.most,
  });

export const notDataError = ({ base, label }: Settings): HttpError =>
  unavailableError(`${base.origin} answered with something that is not ${label} data`);

export function unreachableError({ base: { origin }, variables, index }: Settings, cause: unknown): HttpError {
  const code = (cause as NodeJS.ErrnoException | undefined)?.code;
  // undici's error codes say less than its messages. For example, a proxy's 407 has only the code `UND_ERR_ABORTED`.
  const reason = code === undefined || String(code).startsWith("UND_") ? getErrorMessage(cause) : code;
  const advice = `Check the network, HTTPS_PROXY and ${variables.base}${index === "openalex" ? ", or work offline with --source" : ""}`;
  const error = subcodeError("UPSTREAM_UNAVAILABLE", `Cannot reach ${origin} (${reason}). ${advice}; ${RESUME}.`);
  return new HttpError(error, { retries: RETRIES.most });
}

export const timeoutError = (origin: string, seconds: number): HttpError =>
  new HttpError(
    subcodeError(
      "UPSTREAM_TIMEOUT",
      `${origin} did not answer within ${seconds} s. Try again later, or raise B2G_HTTP_TIMEOUT: ${RESUME}.`,
    ),
    { retries: RETRIES.afterTimeout },
  );

export const tooLargeError = (answer: string): HttpError =>
  new HttpError(
    subcodeError("QUERY_TOO_COMPLEX", `${answer}. Use fewer terms or longer wildcard stems, or seed it in parts.`),
    { remedy: "halve" },
  );

/** The fields of a JSON body. Any other body has none. */
export function parseJsonObject(body: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(body));
  } catch {
    return {};
  }
}

/**
 * The wait that the server asks for. The `Retry-After` header holds whole seconds or a date; the body's `retryAfter`
 * may be a fraction.
 */
export function readRetryAfter(head: ResponseHead, inBody?: unknown): number | undefined {
  const header = head.header("retry-after")?.trim() || "none";
  const candidates = [Number(header), (Date.parse(header) - Date.now()) / 1000, Number(inBody ?? Number.NaN)];
  const seconds = candidates.find(Number.isFinite);
  return seconds === undefined ? undefined : Math.max(0, seconds);
}

/** A failure that is likely to be temporary. It is retried, after `seconds` if the server asked for a wait. */
export function temporaryError(
  subcode: Subcode,
  what: string,
  seconds: number | undefined,
  maxTotalSeconds: number = MAX_WAIT_SECONDS,
): HttpError {
  const retryAfterSeconds = seconds === undefined ? undefined : Math.max(1, Math.ceil(seconds));
  const when = retryAfterSeconds === undefined ? "later" : `in ${formatCount(retryAfterSeconds, "second")}`;
  return new HttpError(subcodeError(subcode, `${what}. Try again ${when}: ${RESUME}.`, { retryAfterSeconds }), {
    retries: RETRIES.most,
    wait: seconds === undefined ? undefined : { seconds, maxTotalSeconds, why: what },
  });
}

/** Says what the index answered, with its own message as short plain text and without the key. */
export function describeAnswer(status: number, serverMessage: string, { label, redact }: Settings): string {
  const quoted = shorten(redact(toPlainText(redact(serverMessage)) ?? ""), QUOTED_LENGTH)
    .replace(/\.:/, ":")
    .replace(/\.$/, "");
  return `${label} answered ${status}${quoted && ` (${quoted})`}`;
}

/** The error for a status that means the same at every index. `seconds` is the wait that the server asked for. */
export function classifyStatus(
  status: number,
  answer: string,
  seconds: number | undefined,
  settings: Settings,
): HttpError {
  const { key, variables } = settings;
  if (status === 401 || status === 403) {
    const advice = key
      ? `Check ${variables.key}, or unset it`
      : `Check ${variables.base} and the proxy, or ask the service why it refuses this address`;
    return new HttpError(subcodeError("AUTH_REQUIRED", `${answer}. ${advice}.`));
  }
  if (status === 429) return temporaryError("RATE_LIMITED", answer, seconds ?? 1);
  if (status === 504 || status === 408) return temporaryError("UPSTREAM_TIMEOUT", answer, seconds);
  if (status >= 500) return temporaryError("UPSTREAM_UNAVAILABLE", answer, seconds);
  if (status === 413 || status === 414 || status === 431) return tooLargeError(answer);
  const advice = `Check ${variables.base}; if that is right, the API may have changed: upgrade bib2graph`;
  return new HttpError(subcodeError("UPSTREAM_UNAVAILABLE", `${answer}. ${advice}.`));
}
