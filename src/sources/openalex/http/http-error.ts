import { type B2gError, dataError, failure, messageOf, type Subcode } from "../../../domain/common/errors.js";
import { plainText } from "../../../domain/common/markup.js";
import { counted, shorten } from "../../../domain/common/text.js";
import { KEY_PAGE, PATIENCE, RETRIES, SPENT_BUDGET_SECONDS } from "../limits.js";
import type { Request } from "../request.js";
import type { Head } from "./transport.js";

const QUOTED_LENGTH = 300;
const RESUME = "the same command goes on from the saved replies";
const GET_A_KEY = `Set OPENALEX_API_KEY (keys are free at ${KEY_PAGE})`;

/** What a request's failure means: the error to end in, and what may be tried first. */
export class HttpError extends Error {
  constructor(
    readonly error: B2gError,
    readonly plan: {
      retries?: number;
      /** Seconds that the server asked for, and the most that we wait in all. */
      wait?: { seconds: number; lockOptions: number; why: string };
      /** A smaller batch may pass, or a walk from its first page. */
      remedy?: "halve" | "restart";
    } = {},
  ) {
    super(error.message);
  }
}

export const unavailable = (what: string): HttpError =>
  new HttpError(failure("UPSTREAM_UNAVAILABLE", `${what}. Try again later: ${RESUME}.`), { retries: RETRIES.most });

export function unreachable(origin: string, cause: unknown): HttpError {
  const code = (cause as NodeJS.ErrnoException | undefined)?.code;
  // undici's own codes say less than its messages: a proxy's 407 is only `UND_ERR_ABORTED`.
  const reason = code === undefined || String(code).startsWith("UND_") ? messageOf(cause) : code;
  const advice = "Check the network, HTTPS_PROXY and OPENALEX_BASE_URL, or work offline with --source";
  const error = failure("UPSTREAM_UNAVAILABLE", `Cannot reach ${origin} (${reason}). ${advice}; ${RESUME}.`);
  return new HttpError(error, { retries: RETRIES.most });
}

export const silent = (origin: string, seconds: number): HttpError =>
  new HttpError(
    failure(
      "UPSTREAM_TIMEOUT",
      `${origin} did not answer within ${seconds} s. Try again later, or raise B2G_HTTP_TIMEOUT: ${RESUME}.`,
    ),
    { retries: RETRIES.afterTimeout },
  );

export const queryTimedOut = (): HttpError =>
  new HttpError(
    failure(
      "UPSTREAM_TIMEOUT",
      "OpenAlex gave up on the query as too slow. Narrow it: fewer wildcards, terms or years.",
      {
        retryable: false,
      },
    ),
    { retries: RETRIES.afterTimeout, remedy: "halve" },
  );

function fieldsOf(body: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(body));
  } catch {
    return {};
  }
}

/** `Retry-After` is whole seconds or a date; the body's may be a fraction. */
function secondsToWait(head: Head, inBody: unknown): number | undefined {
  const header = head.header("retry-after")?.trim() || "none";
  const candidates = [Number(header), (Date.parse(header) - Date.now()) / 1000, Number(inBody ?? Number.NaN)];
  const seconds = candidates.find(Number.isFinite);
  return seconds === undefined ? undefined : Math.max(0, seconds);
}

function spentBudget(seconds: number, hasKey: boolean): HttpError {
  const minutes = Math.ceil(seconds / 60);
  const renewal = `${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ""}${minutes % 60} min, at 00:00 UTC`;
  const advice = hasKey ? "" : ` ${GET_A_KEY} for ten times as many.`;
  const message = `The day's OpenAlex credits are spent. They renew in ${renewal}; then ${RESUME}.${advice}`;
  return new HttpError(failure("RATE_LIMITED", message, { retryAfterSeconds: Math.ceil(seconds) }));
}

function passing(
  subcode: Subcode,
  what: string,
  seconds: number | undefined,
  lockOptions: number = PATIENCE.usual,
): HttpError {
  const retryAfterSeconds = seconds === undefined ? undefined : Math.max(1, Math.ceil(seconds));
  const when = retryAfterSeconds === undefined ? "later" : `in ${counted(retryAfterSeconds, "second")}`;
  return new HttpError(failure(subcode, `${what}. Try again ${when}: ${RESUME}.`, { retryAfterSeconds }), {
    retries: RETRIES.most,
    wait: seconds === undefined ? undefined : { seconds, lockOptions, why: what },
  });
}

export type Asked = { hasKey: boolean; kind: Request["kind"]; redact(text: string): string };

/** Judges any reply but a 200. Bodies may be HTML, so the status comes first and the words only refine it. */
export function classifyResponse(head: Head, body: string, asked: Asked): HttpError {
  const { status } = head;
  const fields = fieldsOf(body);
  const words = [fields.error, fields.message].filter((text) => typeof text === "string").join(": ");
  const said = shorten(asked.redact(plainText(asked.redact(words)) ?? ""), QUOTED_LENGTH)
    .replace(/\.:/, ":")
    .replace(/\.$/, "");
  const answer = `OpenAlex answered ${status}${said && ` (${said})`}`;
  const seconds = secondsToWait(head, fields.retryAfter);

  if (status === 401 || status === 403 || /plan upgrade required/i.test(words)) {
    const ofKey = asked.hasKey ? `Check OPENALEX_API_KEY against ${KEY_PAGE}, or unset it` : GET_A_KEY;
    const advice = /plan upgrade/i.test(words) ? "That filter needs a paid plan: use publication dates" : ofKey;
    return new HttpError(failure("AUTH_REQUIRED", `${answer}. ${advice}.`));
  }
  if (status === 429) {
    const unexplained = (seconds ?? 0) > SPENT_BUDGET_SECONDS || /insufficient budget/i.test(words);
    if (fields.reason === "daily_budget" || (fields.reason === undefined && unexplained)) {
      const untilMidnight = 86_400 - ((Date.now() / 1000) % 86_400);
      return spentBudget(seconds ?? (Number(head.header("x-ratelimit-reset")) || untilMidnight), asked.hasKey);
    }
    return fields.reason === "first_dollar"
      ? passing(
          "RATE_LIMITED",
          "OpenAlex paces the first 10,000 credits of a new account",
          seconds ?? 1,
          PATIENCE.newAccount,
        )
      : passing("RATE_LIMITED", answer, seconds ?? 1);
  }
  if (status === 504 || status === 408) {
    return fields.reason === "query_timeout" ? queryTimedOut() : passing("UPSTREAM_TIMEOUT", answer, seconds);
  }
  if (status >= 500) {
    const keyHelps = status === 503 && asked.kind === "search" && !asked.hasKey;
    return passing(
      "UPSTREAM_UNAVAILABLE",
      answer + (keyHelps ? "; OPENALEX_API_KEY avoids this under load" : ""),
      seconds,
    );
  }
  if (status === 414 || status === 431 || (status === 400 && /too (long|many|wide|broad|complex)/i.test(words))) {
    const advice = "Use fewer terms or longer wildcard stems, or seed it in parts";
    return new HttpError(failure("QUERY_TOO_COMPLEX", `${answer}. ${advice}.`), { remedy: "halve" });
  }
  if (status === 400 && /^pagination/i.test(words))
    return new HttpError(unavailable(answer).error, { remedy: "restart" });
  if (status === 400 && (asked.kind === "search" || asked.kind === "native")) {
    return new HttpError(dataError(`${answer}. Correct the query; --preview shows it as it is sent.`));
  }
  const advice = "Check OPENALEX_BASE_URL; if that is right, the API may have changed: upgrade bib2graph";
  return new HttpError(failure("UPSTREAM_UNAVAILABLE", `${answer}. ${advice}.`));
}
