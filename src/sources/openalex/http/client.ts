import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import pRetry from "p-retry";
import { subcodeError } from "../../../domain/common/errors.js";
import { sha256 } from "../../../domain/common/hash.js";
import type { FetchContext } from "../../../service/fetching/ports.js";
import {
  BROAD_SEARCH_OPERATORS,
  CONCURRENT_REQUESTS,
  MOST_REDIRECTS,
  PRICE,
  REQUESTS_PER_SECOND,
  RETRIES,
} from "../limits.js";
import type { Request } from "../request.js";
import type { SavedReplies } from "../saved-replies.js";
import type { Charge, CreditBudget } from "./credit-budget.js";
import {
  classifyResponse,
  HttpError,
  queryTimeoutError,
  timeoutError,
  unavailableError,
  unreachableError,
} from "./http-error.js";
import { EMPTY_PAGE, type Page, type ParsedBody, readBody } from "./page.js";
import { createDispatcher } from "./proxy.js";
import { RateLimiter } from "./rate-limiter.js";
import { createRedactor, type Settings } from "./settings.js";
import { type Exchange, Transport } from "./transport.js";

/** The key is redacted from works only if it is this long. A shorter one could be an ordinary word of an abstract. */
const MIN_REDACTED_KEY_LENGTH = 8;
/** The user is told about a wait of this many seconds or more. */
const LONG_WAIT_SECONDS = 3;

/** What a request cost. A request that was never sent, or that got an error status, is free. */
function computeCharge(exchange: Exchange, parsed: ParsedBody, price: number): Charge | undefined {
  if (!exchange.sent) return undefined;
  if (!exchange.head) return { credits: price, source: "unanswered" };
  if (exchange.head.status !== 200) return undefined;
  const stated = Number(exchange.head.header("x-ratelimit-credits-used") || parsed.credits);
  return stated >= 0 && Number.isFinite(stated)
    ? { credits: stated, source: "reported" }
    : { credits: price, source: "listed" };
}

/**
 * The HTTP client for OpenAlex. It returns a saved reply if there is one. Otherwise it sends the request within the
 * rate limit and the credit budget, retries temporary failures and saves the reply. It throws `HttpError` or
 * `B2gError`.
 */
export class Client {
  private readonly transport: Transport;
  private readonly rateLimiter: RateLimiter;
  private readonly broadSearchLimiter = new RateLimiter(1);
  private readonly limitConcurrency = pLimit(CONCURRENT_REQUESTS);
  private readonly redact: (text: string) => string;
  private readonly stopController = new AbortController();
  /**
   * Aborts waiting requests after an interrupt or a failure. Requests already sent are aborted only by an interrupt,
   * because their replies are paid for.
   */
  private readonly stopped: AbortSignal;

  constructor(
    private readonly settings: Settings,
    private readonly budget: CreditBudget,
    private readonly saved: SavedReplies | undefined,
    private readonly context: FetchContext,
  ) {
    const { base, key, environment, timeoutSeconds } = settings;
    const headers = { "user-agent": "bib2graph", ...(key && { authorization: `Bearer ${key}` }) };
    this.transport = new Transport(createDispatcher(base.hostname, environment), headers, timeoutSeconds * 1000);
    this.rateLimiter = new RateLimiter(key ? REQUESTS_PER_SECOND.withKey : REQUESTS_PER_SECOND.keyless);
    this.redact = createRedactor(key);
    this.stopped = AbortSignal.any([context.signal, this.stopController.signal]);
    setMaxListeners(0, this.stopped, context.signal);
  }

  get hasKey(): boolean {
    return this.settings.key !== undefined;
  }

  isSaved(request: Request): boolean {
    return this.saved?.has(this.hashRequest(request)) ?? false;
  }

  /** Returns the page for a request. With `fresh`, a saved reply is ignored. */
  async get(request: Request, { fresh = false } = {}): Promise<Page> {
    this.stopped.throwIfAborted();
    const name = this.hashRequest(request);
    const saved = fresh ? undefined : this.saved?.read(name);
    if (saved) {
      this.budget.reused++;
      return saved;
    }
    this.saved?.begin();
    return this.limitConcurrency(() =>
      this.withRetries(async (isRetry) => {
        const page = await this.attempt(request, isRetry);
        this.saved?.write(name, page);
        return page;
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
      Array.from({ length: CONCURRENT_REQUESTS }, () => work().catch((error) => this.stopController.abort(error))),
    );
    this.stopped.throwIfAborted();
    return results;
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  /** The name under which a reply is saved. It includes the server, so that two servers never share replies. */
  private hashRequest(request: Request): string {
    return sha256(this.settings.base.href + request.path).slice(0, 32);
  }

  private withRetries(attempt: (isRetry: boolean) => Promise<Page>): Promise<Page> {
    let waited = 0;
    return pRetry((number) => attempt(number > 1), {
      retries: RETRIES.most,
      minTimeout: RETRIES.firstDelayMs,
      signal: this.context.signal,
      shouldRetry: ({ error, attemptNumber }) => {
        if (!(error instanceof HttpError) || attemptNumber > (error.recovery.retries ?? 0) || this.stopped.aborted)
          return false;
        const { wait } = error.recovery;
        if (!wait) return true;
        waited += wait.seconds;
        if (waited > wait.maxTotalSeconds) return false;
        this.rateLimiter.pause(wait.seconds);
        if (wait.seconds >= LONG_WAIT_SECONDS) {
          this.context.progress({ label: `Waiting ${Math.ceil(wait.seconds)} s: ${wait.why}`, done: 0 });
          this.context.warn(`Had to wait: ${wait.why}.`);
        }
        return true;
      },
    });
  }

  /** Tries a request once, following redirects. Any outcome but a complete page is thrown as an error. */
  private async attempt(request: Request, isRetry: boolean): Promise<Page> {
    const { base, timeoutSeconds } = this.settings;
    let url = new URL(request.path, base);
    for (let redirects = 0; ; redirects++) {
      const { exchange, parsed } = await this.send(url, request, isRetry && redirects === 0);
      if (parsed.page && !parsed.partial) return parsed.page;
      this.context.signal.throwIfAborted();
      if (exchange.body === undefined) {
        if (exchange.timedOut) throw timeoutError(base.origin, timeoutSeconds);
        throw exchange.sent
          ? unavailableError(`The reply from ${base.origin} broke off`)
          : unreachableError(base.origin, exchange.cause);
      }
      const { head, body } = exchange;
      if (parsed.partial) throw queryTimeoutError();
      if (head.status === 200)
        throw unavailableError(`${base.origin} answered with something that is not OpenAlex data`);
      if (head.status === 404 && request.kind === "single") return EMPTY_PAGE;
      const location = head.status >= 300 && head.status < 400 ? head.header("location") : undefined;
      if (location === undefined) {
        throw classifyResponse(head, body, { hasKey: this.hasKey, kind: request.kind, redact: this.redact });
      }
      // Every request carries the API key, so a redirect to another host must not be followed.
      const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      if (next?.origin !== base.origin || redirects === MOST_REDIRECTS) {
        throw subcodeError(
          "UPSTREAM_UNAVAILABLE",
          `${base.origin} redirects to another host or in a circle. Check OPENALEX_BASE_URL.`,
        );
      }
      url = next;
    }
  }

  private async sendTraced(url: URL, { kind }: Request, isRetry: boolean): Promise<Exchange> {
    const start = Date.now();
    const exchange = await this.transport.get(url, this.context.signal);
    const status = exchange.head?.status;
    // The URL holds the query, so it stays out of the trace.
    const attributes = {
      "http.request.method": "GET",
      "b2g.index": "openalex",
      "b2g.request.kind": kind,
      "b2g.request.retry": isRetry,
      ...(status && { "http.response.status_code": status }),
    };
    this.context.trace?.addRequest({
      name: "GET",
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
    request: Request,
    isRetry: boolean,
  ): Promise<{ exchange: Exchange; parsed: ParsedBody }> {
    const price = PRICE[request.kind];
    let charge: Charge | undefined;
    await this.budget.reserve(price);
    try {
      const sendWithinRateLimit = (): Promise<Exchange> =>
        this.rateLimiter.use(this.stopped, () => this.sendTraced(url, request, isRetry));
      const exchange = await (request.operators > BROAD_SEARCH_OPERATORS
        ? this.broadSearchLimiter.use(this.stopped, sendWithinRateLimit)
        : sendWithinRateLimit());
      const { head, body, sent } = exchange;
      if (sent) this.budget.requests++;
      if (sent && isRetry) this.budget.retries++;
      const mustRedact = (this.settings.key?.length ?? 0) >= MIN_REDACTED_KEY_LENGTH;
      const parsed =
        head?.status === 200 && body ? readBody(mustRedact ? this.redact(body) : body, request.kind !== "single") : {};
      charge = computeCharge(exchange, parsed, price);
      this.context.log?.debug(
        { url: this.redact(url.href), status: head?.status, credits: charge?.credits },
        "request",
      );
      return { exchange, parsed };
    } finally {
      this.budget.release(price, charge);
    }
  }
}
