// Turns OpenAlex's refusals into a message for the user and a plan for retrying.
import { dataError, subcodeError } from "../../domain/common/errors.js";
import type { Response } from "../http/api.js";
import {
  classifyStatus,
  describeAnswer,
  HttpError,
  parseJsonObject,
  RESUME,
  readRetryAfter,
  temporaryError,
  tooLargeError,
  unavailableError,
} from "../http/http-error.js";
import { RETRIES } from "../http/limits.js";
import type { Settings } from "../http/settings.js";
import { KEY_PAGE, NEW_ACCOUNT_WAIT_SECONDS, SPENT_BUDGET_SECONDS } from "./limits.js";
import type { OpenAlexRequest } from "./request.js";

const GET_A_KEY = `Set OPENALEX_API_KEY (keys are free at ${KEY_PAGE})`;

/** OpenAlex gave up on a list. A search is then too slow in itself; any other list only met a busy service. */
export function timedOutError(kind: OpenAlexRequest["kind"], seconds?: number): HttpError {
  if (kind === "search") {
    const message = "OpenAlex gave up on the query as too slow. Narrow it: fewer wildcards, terms or years.";
    return new HttpError(subcodeError("UPSTREAM_TIMEOUT", message, { retryable: false }), {
      retries: RETRIES.afterTimeout,
    });
  }
  const { error, recovery } = temporaryError(
    "UPSTREAM_TIMEOUT",
    "OpenAlex is busy and did not finish a list in time",
    seconds,
  );
  return new HttpError(error, { ...recovery, remedy: "halve" });
}

function dailyBudgetError(seconds: number, hasKey: boolean): HttpError {
  const minutes = Math.ceil(seconds / 60);
  const renewal = `${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ""}${minutes % 60} min, at 00:00 UTC`;
  const advice = hasKey ? "" : ` ${GET_A_KEY} for ten times as many.`;
  const message = `The day's OpenAlex credits are spent. They renew in ${renewal}; then ${RESUME}.${advice}`;
  return new HttpError(subcodeError("RATE_LIMITED", message, { retryAfterSeconds: Math.ceil(seconds) }));
}

function adviseOnAccess(fields: Record<string, unknown>, serverMessage: string, hasKey: boolean): string {
  if (fields.code === "key_not_activated") {
    return `The key is not activated yet: activate it at ${KEY_PAGE}, or unset OPENALEX_API_KEY to go on without it`;
  }
  if (/plan upgrade/i.test(serverMessage)) return "That filter needs a paid plan: use publication dates";
  return hasKey ? `Check OPENALEX_API_KEY against ${KEY_PAGE}, or unset it` : GET_A_KEY;
}

/**
 * Chooses the error for a reply with a status other than 200. The body may be HTML, so the status decides, and the
 * body's message only tells apart cases with the same status.
 */
export function classifyResponse(response: Response, kind: OpenAlexRequest["kind"], settings: Settings): HttpError {
  const { status } = response;
  const hasKey = settings.key !== undefined;
  const fields = parseJsonObject(response.body);
  const serverMessage = [fields.error, fields.message].filter((text) => typeof text === "string").join(": ");
  const answer = describeAnswer(status, serverMessage, settings);
  const seconds = readRetryAfter(response, fields.retryAfter);

  if (status === 401 || status === 403 || /plan upgrade required/i.test(serverMessage))
    return new HttpError(subcodeError("AUTH_REQUIRED", `${answer}. ${adviseOnAccess(fields, serverMessage, hasKey)}.`));
  if (status === 429) {
    const looksLikeDailyBudget = (seconds ?? 0) > SPENT_BUDGET_SECONDS || /insufficient budget/i.test(serverMessage);
    if (fields.reason === "daily_budget" || (fields.reason === undefined && looksLikeDailyBudget)) {
      const untilMidnight = 86_400 - ((Date.now() / 1000) % 86_400);
      return dailyBudgetError(seconds ?? (Number(response.header("x-ratelimit-reset")) || untilMidnight), hasKey);
    }
    if (fields.reason === "first_dollar") {
      const what = "OpenAlex paces the first 10,000 credits of a new account";
      return temporaryError("RATE_LIMITED", what, seconds ?? 1, NEW_ACCOUNT_WAIT_SECONDS);
    }
  }
  if (status === 504 && fields.reason === "query_timeout") return timedOutError(kind, seconds);
  if (status === 503 && kind === "search" && !hasKey)
    return temporaryError("UPSTREAM_UNAVAILABLE", `${answer}; OPENALEX_API_KEY avoids this under load`, seconds);
  if (status === 400 && /too (long|many|wide|broad|complex)|expands to more terms/i.test(serverMessage))
    return tooLargeError(answer);
  if (status === 400 && /^pagination/i.test(serverMessage))
    return new HttpError(unavailableError(answer).error, { remedy: "restart" });
  if (status === 400 && (kind === "search" || kind === "native"))
    return new HttpError(dataError(`${answer}. Correct the query; --preview shows it as it is sent.`));
  return classifyStatus(status, answer, seconds, settings);
}
