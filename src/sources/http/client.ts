import { setMaxListeners } from "node:events";
import pLimit, { type LimitFunction } from "p-limit";
import pRetry from "p-retry";
import { memoize } from "../../domain/common/collections.js";
import { subcodeError } from "../../domain/common/errors.js";
import { sha256 } from "../../domain/common/hash.js";
import type { FetchContext } from "../../service/fetching/ports.js";
import type { Api, Outcome, RateLimit, Request } from "./api.js";
import type { Charge, CreditBudget } from "./credit-budget.js";
import { HttpError, timeoutError, unavailableError, unreachableError } from "./http-error.js";
import { MOST_REDIRECTS, RETRIES } from "./limits.js";
import { createDispatcher } from "./proxy.js";
import { RateLimiter } from "./rate-limiter.js";
import type { SavedReplies } from "./saved-replies.js";
import type { Settings } from "./settings.js";
import { type Exchange, type ResponseHead, Transport } from "./transport.js";

/** The key is redacted from works only if it is this long. A shorter one could be an ordinary word of an abstract. */
const MIN_REDACTED_KEY_LENGTH = 8;
/** The user is told about a wait of this many seconds or more. */
const LONG_WAIT_SECONDS = 3;
/** No index is retried more often than this. Each failure says how many retries it deserves. */
const MOST_RETRIES = 8;
/** A limit of this many requests a second or fewer can be exceeded by two commands that run one after the other. */
const SLOW_RATE = 5;

const readRedirect = (head: ResponseHead): string | undefined =>
  head.status >= 300 && head.status < 400 ? head.header("location") : undefined;

/** What a request cost. A request that was never sent, or that got an error status, is free. */
function computeCharge(exchange: Exchange, stated: number | undefined, price: number): Charge | undefined {
  if (!exchange.sent) return undefined;
  if (!exchange.head) return { credits: price, source: "unanswered" };
  if (exchange.head.status !== 200) return undefined;
  return stated !== undefined && stated >= 0 && Number.isFinite(stated)
    ? { credits: stated, source: "reported" }
    : { credits: price, source: "listed" };
}

/**
 * The HTTP client for one index. It returns a saved reply if there is one. Otherwise it sends the request within the
 * rate limit and the credit budget, retries temporary failures and saves the reply. It throws `HttpError` or
 * `B2gError`.
 */
export class Client<Sent extends Request, Reply> {
  private readonly transport: Transport;
  private readonly rateLimiters = new Map<string, RateLimiter>();
  private readonly limitConcurrency: LimitFunction;
  private readonly stopController = new AbortController();
  /**
   * Aborts waiting requests after an interrupt or a failure. Requests already sent are aborted only by an interrupt,
   * because their replies are paid for.
   */
  private readonly stopped: AbortSignal;

  constructor(
    private readonly api: Api<Sent, Reply>,
    readonly settings: Settings,
    private readonly budget: CreditBudget,
    private readonly saved: SavedReplies | undefined,
    private readonly context: FetchContext,
  ) {
    const { base, environment, timeoutSeconds } = settings;
    this.transport = new Transport(createDispatcher(base.hostname, environment), timeoutSeconds * 1000);
    this.limitConcurrency = pLimit(api.concurrency(settings));
    this.stopped = AbortSignal.any([context.signal, this.stopController.signal]);
    setMaxListeners(0, this.stopped, context.signal);
  }

  get hasKey(): boolean {
    return this.settings.key !== undefined;
  }

  isSaved(request: Sent): boolean {
    return this.saved?.has(this.hashRequest(request)) ?? false;
  }

  /** Returns the reply to a request. With `fresh`, a saved reply is ignored. */
  async get(request: Sent, { fresh = false } = {}): Promise<Reply> {
    this.stopped.throwIfAborted();
    const name = this.hashRequest(request);
    const saved = fresh ? undefined : this.saved?.read(name);
    if (saved !== undefined) {
      this.budget.reused++;
      return saved as Reply;
    }
    this.saved?.begin();
    return this.limitConcurrency(() =>
      this.withRetries(request, async (isRetry) => {
        const reply = await this.attempt(request, isRetry);
        this.saved?.write(name, reply);
        return reply;
      }),
    );
  }

  /**
   * Runs `task` on each item, a few at a time. After the first failure no more requests are sent, and the error is
   * thrown once those already sent have ended.
   */
  async each<Item, Result>(items: readonly Item[], task: (item: Item) => Promise<Result>): Promise<Result[]> {
    const results: Result[] = [];
    const queue = items.entries();
    const work = async (): Promise<void> => {
      for (const [index, item] of queue) results[index] = await task(item);
    };
    await Promise.all(
      Array.from({ length: this.limitConcurrency.concurrency }, () =>
        work().catch((error) => this.stopController.abort(error)),
      ),
    );
    this.stopped.throwIfAborted();
    return results;
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  /** The name under which a reply is saved. It includes the server, so that two servers never share replies. */
  private hashRequest(request: Sent): string {
    return sha256(this.settings.base.href + request.path + (request.body?.text ?? "")).slice(0, 32);
  }

  private withRetries(request: Sent, attempt: (isRetry: boolean) => Promise<Reply>): Promise<Reply> {
    let waited = 0;
    return pRetry((number) => attempt(number > 1), {
      retries: MOST_RETRIES,
      minTimeout: RETRIES.firstDelayMs,
      signal: this.context.signal,
      shouldRetry: ({ error, attemptNumber }) => {
        if (!(error instanceof HttpError) || attemptNumber > (error.recovery.retries ?? 0) || this.stopped.aborted)
          return false;
        const { wait } = error.recovery;
        if (!wait) return true;
        // The random part keeps callers that were refused together from coming back together.
        const seconds = wait.doubles ? wait.seconds * 2 ** (attemptNumber - 1) + Math.random() : wait.seconds;
        waited += seconds;
        if (waited > wait.maxTotalSeconds) return false;
        for (const limiter of this.findRateLimiters(request)) limiter.pause(seconds);
        if (seconds >= LONG_WAIT_SECONDS) {
          this.context.progress({ label: `Waiting ${Math.ceil(seconds)} s: ${wait.why}`, done: 0 });
          this.context.warn(`Had to wait: ${wait.why}.`);
        }
        return true;
      },
    });
  }

  /** Tries a request once, following redirects. Any outcome but a complete reply is thrown as an error. */
  private async attempt(request: Sent, isRetry: boolean): Promise<Reply> {
    const { base, timeoutSeconds } = this.settings;
    let url = new URL(request.path, base);
    for (let redirects = 0; ; redirects++) {
      const { exchange, outcome } = await this.send(url, request, isRetry && redirects === 0);
      if (outcome && "reply" in outcome) return outcome.reply;
      this.context.signal.throwIfAborted();
      if (exchange.body === undefined) {
        if (exchange.timedOut) throw timeoutError(base.origin, timeoutSeconds);
        throw exchange.sent
          ? unavailableError(`The reply from ${base.origin} broke off`)
          : unreachableError(this.settings, exchange.cause);
      }
      if (outcome) throw outcome.failure;
      const location = readRedirect(exchange.head) ?? "";
      // Every request carries the API key, so a redirect to another host must not be followed.
      const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      if (next?.origin !== base.origin || redirects === MOST_REDIRECTS) {
        throw subcodeError(
          "UPSTREAM_UNAVAILABLE",
          `${base.origin} redirects to another host or in a circle. Check ${this.settings.variables.base}.`,
        );
      }
      url = next;
    }
  }

  private findRateLimiters(request: Sent): RateLimiter[] {
    const create = ({ perSecond }: RateLimit): RateLimiter => {
      const limiter = new RateLimiter(perSecond);
      const secondsSinceLastRun = (Date.now() - (this.saved?.lastUsedAt ?? 0)) / 1000;
      if (perSecond <= SLOW_RATE) limiter.pause(Math.min(1, 1 - secondsSinceLastRun));
      return limiter;
    };
    return this.api
      .rateLimits(request, this.settings)
      .map((limit) => memoize(this.rateLimiters, limit.name, () => create(limit)));
  }

  private async sendTraced(url: URL, request: Sent, isRetry: boolean): Promise<Exchange> {
    const start = Date.now();
    const { headers, body = request.body } = this.api.identify(request, this.settings);
    const outgoing = { url, headers: { "user-agent": "bib2graph", ...headers }, body };
    const exchange = await this.transport.send(outgoing, this.context.signal);
    const method = body ? "POST" : "GET";
    const status = exchange.head?.status;
    // The URL holds the query, so it stays out of the trace.
    const attributes = {
      "http.request.method": method,
      "b2g.index": this.api.index,
      "b2g.request.kind": request.kind,
      "b2g.request.retry": isRetry,
      ...(status && { "http.response.status_code": status }),
    };
    this.context.trace?.addRequest({
      name: method,
      start,
      end: Date.now(),
      isError: !status || status >= 400,
      attributes,
    });
    return exchange;
  }

  /** Sends one HTTP request within the rate limits, and charges it to the budget. */
  private async send(
    url: URL,
    request: Sent,
    isRetry: boolean,
  ): Promise<{ exchange: Exchange; outcome?: Outcome<Reply> }> {
    const price = this.api.price?.(request) ?? 0;
    let charge: Charge | undefined;
    await this.budget.reserve(price);
    try {
      const limiters = this.findRateLimiters(request);
      const sendWithin = ([limiter, ...others]: RateLimiter[]): Promise<Exchange> =>
        limiter ? limiter.use(this.stopped, () => sendWithin(others)) : this.sendTraced(url, request, isRetry);
      const exchange = await sendWithin(limiters);
      const { head, body, sent } = exchange;
      if (sent) this.budget.requests++;
      if (sent && isRetry) this.budget.retries++;
      const rate = head && this.api.readRate?.(head);
      if (rate !== undefined && rate >= 1) limiters[0].perSecond = Math.floor(rate);
      const { key = "", redact } = this.settings;
      const hide = key.length >= MIN_REDACTED_KEY_LENGTH ? redact : (text: string): string => text;
      const outcome =
        head && body !== undefined && readRedirect(head) === undefined
          ? this.api.read(request, { ...head, body: hide(body) }, this.settings)
          : undefined;
      charge = computeCharge(exchange, outcome?.credits, price);
      this.context.log?.debug({ url: redact(url.href), status: head?.status, credits: charge?.credits }, "request");
      return { exchange, outcome };
    } finally {
      this.budget.release(price, charge);
    }
  }
}
