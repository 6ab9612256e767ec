// Turns each way in which a request can fail into a message for the user and a plan for retrying.
import {
  type B2gError,
  dataError,
  getErrorMessage,
  type Subcode,
  subcodeError,
} from "../../../domain/common/errors.js";
import { toPlainText } from "../../../domain/common/markup.js";
import { formatCount, shorten } from "../../../domain/common/text.js";
import { KEY_PAGE, MAX_WAIT_SECONDS, RETRIES, SPENT_BUDGET_SECONDS } from "../limits.js";
import type { Request } from "../request.js";
import type { ResponseHead } from "./transport.js";

const QUOTED_LENGTH = 300;
const RESUME = "the same command goes on from the saved replies";
const GET_A_KEY = `Set OPENALEX_API_KEY (keys are free at ${KEY_PAGE})`;

/** A failed request. `recovery` says what to try next, and `error` is what the user sees if that fails too. */
export class HttpError extends Error {
  constructor(
    readonly error: B2gError,
    readonly recovery: {
      retries?: number;
      /** The wait that the server asked for, and the longest total wait that we accept for one request. */
      wait?: { seconds: number; maxTotalSeconds: number; why: string };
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

export function unreachableError(origin: string, cause: unknown): HttpError {
  const code = (cause as NodeJS.ErrnoException | undefined)?.code;
  // undici's error codes say less than its messages. For example, a proxy's 407 has only the code `UND_ERR_ABORTED`.
  const reason = code === undefined || String(code).startsWith("UND_") ? getErrorMessage(cause) : code;
  const advice = "Check the network, HTTPS_PROXY and OPENALEX_BASE_URL, or work offline with --source";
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

export const queryTimeoutError = (): HttpError =>
  new HttpError(
    subcodeError(
      "UPSTREAM_TIMEOUT",
      "OpenAlex gave up on the query as too slow. Narrow it: fewer wildcards, terms or years.",
      {
        retryable: false,
      },
    ),
    { retries: RETRIES.afterTimeout, remedy: "halve" },
  );

function parseErrorBody(body: string): Record<string, unknown> {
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
function readRetryAfter(head: ResponseHead, inBody: unknown): number | undefined {
  const header = head.header("retry-after")?.trim() || "none";
  const candidates = [Number(header), (Date.parse(header) - Date.now()) / 1000, Number(inBody ?? Number.NaN)];
  const seconds = candidates.find(Number.isFinite);
  return seconds === undefined ? undefined : Math.max(0, seconds);
}

function dailyBudgetError(seconds: number, hasKey: boolean): HttpError {
  const minutes = Math.ceil(seconds / 60);
  const renewal = `${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ""}${minutes % 60} min, at 00:00 UTC`;
  const advice = hasKey ? "" : ` ${GET_A_KEY} for ten times as many.`;
  const message = `The day's OpenAlex credits are spent. They renew in ${renewal}; then ${RESUME}.${advice}`;
  return new HttpError(subcodeError("RATE_LIMITED", message, { retryAfterSeconds: Math.ceil(seconds) }));
}

/** A failure that is likely to be temporary. It is retried, after `seconds` if the server asked for a wait. */
function temporaryError(
  subcode: Subcode,
  what: string,
  seconds: number | undefined,
  maxTotalSeconds: number = MAX_WAIT_SECONDS.usual,
): HttpError {
  const retryAfterSeconds = seconds === undefined ? undefined : Math.max(1, Math.ceil(seconds));
  const when = retryAfterSeconds === undefined ? "later" : `in ${formatCount(retryAfterSeconds, "second")}`;
  return new HttpError(subcodeError(subcode, `${what}. Try again ${when}: ${RESUME}.`, { retryAfterSeconds }), {
    retries: RETRIES.most,
    wait: seconds === undefined ? undefined : { seconds, maxTotalSeconds, why: what },
  });
}

export type RequestContext = { hasKey: boolean; kind: Request["kind"]; redact(text: string): string };

/**
 * Chooses the error for a reply with a status other than 200. The body may be HTML, so the status decides, and the
 * body's message only tells apart cases with the same status.
 */
export function classifyResponse(head: ResponseHead, body: string, request: RequestContext): HttpError {
  const { status } = head;
  const fields = parseErrorBody(body);
  const serverMessage = [fields.error, fields.message].filter((text) => typeof text === "string").join(": ");
  const quoted = shorten(request.redact(toPlainText(request.redact(serverMessage)) ?? ""), QUOTED_LENGTH)
    .replace(/\.:/, ":")
    .replace(/\.$/, "");
  const answer = `OpenAlex answered ${status}${quoted && ` (${quoted})`}`;
  const seconds = readRetryAfter(head, fields.retryAfter);

  if (status === 401 || status === 403 || /plan upgrade required/i.test(serverMessage)) {
    const keyAdvice = request.hasKey ? `Check OPENALEX_API_KEY against ${KEY_PAGE}, or unset it` : GET_A_KEY;
    const advice = /plan upgrade/i.test(serverMessage)
      ? "That filter needs a paid plan: use publication dates"
      : keyAdvice;
    return new HttpError(subcodeError("AUTH_REQUIRED", `${answer}. ${advice}.`));
  }
  if (status === 429) {
    const looksLikeDailyBudget = (seconds ?? 0) > SPENT_BUDGET_SECONDS || /insufficient budget/i.test(serverMessage);
    if (fields.reason === "daily_budget" || (fields.reason === undefined && looksLikeDailyBudget)) {
      const untilMidnight = 86_400 - ((Date.now() / 1000) % 86_400);
      return dailyBudgetError(seconds ?? (Number(head.header("x-ratelimit-reset")) || untilMidnight), request.hasKey);
    }
    return fields.reason === "first_dollar"
      ? temporaryError(
          "RATE_LIMITED",
          "OpenAlex paces the first 10,000 credits of a new account",
          seconds ?? 1,
          MAX_WAIT_SECONDS.newAccount,
        )
      : temporaryError("RATE_LIMITED", answer, seconds ?? 1);
  }
  if (status === 504 || status === 408) {
    return fields.reason === "query_timeout"
      ? queryTimeoutError()
      : temporaryError("UPSTREAM_TIMEOUT", answer, seconds);
  }
  if (status >= 500) {
    const keyHelps = status === 503 && request.kind === "search" && !request.hasKey;
    return temporaryError(
      "UPSTREAM_UNAVAILABLE",
      answer + (keyHelps ? "; OPENALEX_API_KEY avoids this under load" : ""),
      seconds,
    );
  }
  if (
    status === 414 ||
    status === 431 ||
    (status === 400 && /too (long|many|wide|broad|complex)/i.test(serverMessage))
  ) {
    const advice = "Use fewer terms or longer wildcard stems, or seed it in parts";
    return new HttpError(subcodeError("QUERY_TOO_COMPLEX", `${answer}. ${advice}.`), { remedy: "halve" });
  }
  if (status === 400 && /^pagination/i.test(serverMessage))
    return new HttpError(unavailableError(answer).error, { remedy: "restart" });
  if (status === 400 && (request.kind === "search" || request.kind === "native")) {
    return new HttpError(dataError(`${answer}. Correct the query; --preview shows it as it is sent.`));
  }
  const advice = "Check OPENALEX_BASE_URL; if that is right, the API may have changed: upgrade bib2graph";
  return new HttpError(subcodeError("UPSTREAM_UNAVAILABLE", `${answer}. ${advice}.`));
}
