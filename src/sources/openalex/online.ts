import type { FetchContext, OnlineRun, RunRequest, WorkIndex } from "../../service/fetching/ports.js";
import { fetchCiters } from "./citers.js";
import { Client } from "./http/client.js";
import { CreditBudget } from "./http/credit-budget.js";
import { HttpError } from "./http/http-error.js";
import { type Environment, readSettings } from "./http/settings.js";
import { SINGLE_LOOKUPS } from "./limits.js";
import { describe, lookUp, withAllAuthors } from "./look-up.js";
import { SavedReplies } from "./saved-replies.js";
import { search } from "./search.js";
import type { Session } from "./session.js";

/** Opens the OpenAlex API for one command, with its HTTP client, credit budget and saved replies. */
export function openOnline(request: RunRequest, context: FetchContext, environment: Environment): OnlineRun {
  const settings = readSettings(environment);
  const now = new Date();
  const saved = request.cache === undefined ? undefined : new SavedReplies(request.cache, request, now);
  const budget = new CreditBudget(request.maxCredits);
  const client = new Client(settings, budget, saved, context);
  const session: Session = {
    ...context,
    client,
    merged: new Map(),
    truncatedAuthorLists: new Set(),
    singleLookupsLeft: SINGLE_LOOKUPS,
    reservedForIds: request.reserveLookupsForIds ? SINGLE_LOOKUPS / 2 : 0,
  };

  const unwrapErrors = <Result>(task: Promise<Result>): Promise<Result> =>
    task.catch((thrown) => {
      if (!(thrown instanceof HttpError)) throw thrown;
      const { error } = thrown;
      // OpenAlex rejected the query itself, so there is no point in offering to resume the run.
      if (error.code === "DATA_ERROR" || error.subcode === "QUERY_TOO_COMPLEX") saved?.abandon();
      throw error;
    });
  const index: WorkIndex = {
    search: (searchQuery, most) => unwrapErrors(search(session, searchQuery, most)),
    lookUp: (names) => unwrapErrors(lookUp(session, names)),
    describe: (ids) => unwrapErrors(describe(session, ids)),
    citers: (cited, limits) => unwrapErrors(fetchCiters(session, cited, limits)),
    withAllAuthors: (works) => unwrapErrors(withAllAuthors(session, works)),
  };
  return {
    index,
    startedAt: saved?.startedAt ?? now,
    usage: () => budget.usage,
    async close(outcome) {
      await client.close();
      if (outcome === "failed" && budget.isBelowPrice) saved?.forgetLimit();
      if (outcome === "committed") saved?.finish();
      if (outcome === "answered") saved?.abandon();
    },
  };
}
