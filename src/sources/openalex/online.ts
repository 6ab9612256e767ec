import type { FetchContext, OnlineRun, RunRequest, WorkIndex } from "../../service/fetching/ports.js";
import { citers } from "./citers.js";
import { Client } from "./http/client.js";
import { CreditBudget } from "./http/credit-budget.js";
import { HttpError } from "./http/http-error.js";
import { type Environment, readSettings } from "./http/settings.js";
import { SINGLE_LOOKUPS } from "./limits.js";
import { describe, lookUp, withAllAuthors } from "./look-up.js";
import { SavedReplies } from "./saved-replies.js";
import { search } from "./search.js";
import type { Session } from "./session.js";

export function openOnline(request: RunRequest, surroundings: FetchContext, environment: Environment): OnlineRun {
  const settings = readSettings(environment);
  const now = new Date();
  const saved = request.cache === undefined ? undefined : new SavedReplies(request.cache, request, now);
  const meter = new CreditBudget(request.maxCredits);
  const client = new Client(settings, meter, saved, surroundings);
  const session: Session = {
    ...surroundings,
    client,
    merged: new Map(),
    cut: new Set(),
    singleLookupsLeft: SINGLE_LOOKUPS,
    keptForIds: request.favoursIds ? SINGLE_LOOKUPS / 2 : 0,
  };

  const reported = <Result>(task: Promise<Result>): Promise<Result> =>
    task.catch((thrown) => {
      if (!(thrown instanceof HttpError)) throw thrown;
      const { error } = thrown;
      // The query itself was refused: repeating it cannot help.
      if (error.code === "DATA_ERROR" || error.subcode === "QUERY_TOO_COMPLEX") saved?.drop();
      throw error;
    });
  const index: WorkIndex = {
    search: (question, most) => reported(search(session, question, most)),
    lookUp: (names) => reported(lookUp(session, names)),
    describe: (ids) => reported(describe(session, ids)),
    citers: (cited, limits) => reported(citers(session, cited, limits)),
    withAllAuthors: (works) => reported(withAllAuthors(session, works)),
  };
  return {
    index,
    startedAt: saved?.startedAt ?? now,
    usage: () => meter.usage,
    async close(outcome) {
      await client.close();
      if (outcome === "failed" && meter.isBelowPrice) saved?.forgetLimit();
      if (outcome === "committed") saved?.finish();
      if (outcome === "answered") saved?.drop();
    },
  };
}
