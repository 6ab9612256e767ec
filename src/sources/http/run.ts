import { sumBy } from "../../domain/common/collections.js";
import type { IndexName } from "../../domain/records/indexes.js";
import type { FetchContext, OnlineRun, RunRequest } from "../../service/fetching/ports.js";
import type { Usage } from "../../service/pipeline/ports.js";
import type { Api, Request } from "./api.js";
import { Client } from "./client.js";
import { CreditBudget } from "./credit-budget.js";
import { HttpError } from "./http-error.js";
import { SavedReplies } from "./saved-replies.js";
import { type Environment, readSettings } from "./settings.js";

/** The requests of one command, to one index or several. They share the saved replies, and finish together. */
export class FetchRun {
  readonly startedAt: Date;
  private readonly saved: SavedReplies | undefined;
  private readonly connections = new Map<IndexName, { budget: CreditBudget; close(): Promise<void> }>();

  constructor(
    readonly request: RunRequest,
    private readonly environment: Environment,
  ) {
    const now = new Date();
    this.saved = request.cache === undefined ? undefined : new SavedReplies(request.cache, request, now);
    this.startedAt = this.saved?.startedAt ?? now;
  }

  /** Checks the index's environment variables and creates its client. Nothing is sent yet. */
  connect<Sent extends Request, Reply>(api: Api<Sent, Reply>, context: FetchContext): Client<Sent, Reply> {
    const budget = new CreditBudget(this.request.maxCredits);
    const client = new Client(api, readSettings(api, this.environment), budget, this.saved, context);
    this.connections.set(api.index, { budget, close: () => client.close() });
    return client;
  }

  /** Replaces a failed request by the error that the user sees. */
  explainFailure(thrown: unknown): unknown {
    if (!(thrown instanceof HttpError)) return thrown;
    const { error } = thrown;
    // The index rejected the query itself, so there is no point in offering to resume the run.
    if (error.code === "DATA_ERROR" || error.subcode === "QUERY_TOO_COMPLEX") this.saved?.abandon();
    return error;
  }

  usage(): Usage {
    const byIndex = [...this.connections].map(([index, { budget }]) => [index, budget.usage] as const);
    const parts = byIndex.map(([, usage]) => usage);
    const known = parts.every(({ credits }) => credits.value !== null);
    return {
      requests: sumBy(parts, ({ requests }) => requests),
      retries: sumBy(parts, ({ retries }) => retries),
      reused: sumBy(parts, ({ reused }) => reused),
      credits: {
        value: known ? sumBy(parts, ({ credits }) => credits.value ?? 0) : null,
        quality: parts.map(({ credits }) => credits.quality).find((quality) => quality !== "reported") ?? "reported",
      },
      by_index: Object.fromEntries(byIndex),
    };
  }

  async close(outcome: Parameters<OnlineRun["close"]>[0]): Promise<void> {
    const connections = [...this.connections.values()];
    for (const { close } of connections) await close();
    if (outcome === "failed" && connections.some(({ budget }) => budget.isBelowPrice)) this.saved?.forgetLimit();
    if (outcome === "committed") this.saved?.finish();
    if (outcome === "answered") this.saved?.abandon();
  }
}
