import { setMaxListeners } from "node:events";
import pRetry from "p-retry";
import { failure } from "../../../domain/common/errors.js";
import { sha256 } from "../../../domain/common/hash.js";
import type { FetchContext } from "../../../service/fetching/ports.js";
import {
  BROAD_SEARCH_OPERATORS,
  CONCURRENT_REQUESTS,
  MOST_REDIRECTS,
  PRICE,
  REQUESTS_A_SECOND,
  RETRIES,
} from "../limits.js";
import type { Request } from "../request.js";
import type { SavedReplies } from "../saved-replies.js";
import type { Charge, CreditBudget } from "./credit-budget.js";
import { classifyResponse, HttpError, queryTimedOut, silent, unavailable, unreachable } from "./http-error.js";
import { NO_WORK, type Page, type ParsedBody, readBody } from "./page.js";
import { dispatcherFor } from "./proxy.js";
import { RateLimiter, Slots } from "./rate-limiter.js";
import { redactor, type Settings } from "./settings.js";
import { type Exchange, Transport } from "./transport.js";

/** A shorter key could be an ordinary word of an abstract, which must not be blanked. */
const DISTINCTIVE_KEY = 8;
/** A wait worth telling the user about, in seconds. */
const LONG_WAIT = 3;

function chargeOf(exchange: Exchange, reading: ParsedBody, price: number): Charge | undefined {
  if (!exchange.sent) return undefined;
  if (!exchange.head) return { credits: price, basis: "unanswered" };
  if (exchange.head.status !== 200) return undefined;
  const stated = Number(exchange.head.header("x-ratelimit-credits-used") || reading.credits);
  return stated >= 0 && Number.isFinite(stated)
    ? { credits: stated, basis: "reported" }
    : { credits: price, basis: "listed" };
}

/** Gets pages: from the saved replies, else paced, metered and retried. A failure is a `Refusal` or a `B2gError`. */
export class Client {
  private readonly transport: Transport;
  private readonly pace: RateLimiter;
  private readonly broadPace = new RateLimiter(1);
  private readonly slots = new Slots(CONCURRENT_REQUESTS);
  private readonly redact: (text: string) => string;
  private readonly halt = new AbortController();
  /** Ends every wait. Requests in flight end only at an interrupt, since their replies are paid for. */
  private readonly stopped: AbortSignal;

  constructor(
    private readonly settings: Settings,
    private readonly meter: CreditBudget,
    private readonly saved: SavedReplies | undefined,
    private readonly surroundings: FetchContext,
  ) {
    const { base, key, environment, timeoutSeconds } = settings;
    const headers = { "user-agent": "bib2graph", ...(key && { authorization: `Bearer ${key}` }) };
    this.transport = new Transport(dispatcherFor(base.hostname, environment), headers, timeoutSeconds * 1000);
    this.pace = new RateLimiter(key ? REQUESTS_A_SECOND.withKey : REQUESTS_A_SECOND.keyless);
    this.redact = redactor(key);
    this.stopped = AbortSignal.any([surroundings.signal, this.halt.signal]);
    setMaxListeners(0, this.stopped, surroundings.signal);
  }

  get hasKey(): boolean {
    return this.settings.key !== undefined;
  }

  isSaved(request: Request): boolean {
    return this.saved?.has(this.nameOf(request)) ?? false;
  }

  async get(request: Request, { fresh = false } = {}): Promise<Page> {
    this.stopped.throwIfAborted();
    const name = this.nameOf(request);
    const saved = fresh ? undefined : this.saved?.read(name);
    if (saved) {
      this.meter.reused++;
      return saved;
    }
    this.saved?.begin();
    return this.slots.use(() =>
      this.retried(async (isRetry) => {
        const page = await this.attempt(request, isRetry);
        this.saved?.write(name, page);
        return page;
      }),
    );
  }

  /** Runs a few tasks at a time. The first failure stops what has not been sent, and waits for what has. */
  async each<Item, Result>(items: readonly Item[], task: (item: Item) => Promise<Result>): Promise<Result[]> {
    const results: Result[] = [];
    const queue = items.entries();
    const work = async (): Promise<void> => {
      for (const [at, item] of queue) results[at] = await task(item);
    };
    await Promise.all(
      Array.from({ length: CONCURRENT_REQUESTS }, () => work().catch((error) => this.halt.abort(error))),
    );
    this.stopped.throwIfAborted();
    return results;
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  private nameOf(request: Request): string {
    return sha256(this.settings.base.href + request.path).slice(0, 32);
  }

  private retried(attempt: (isRetry: boolean) => Promise<Page>): Promise<Page> {
    let waited = 0;
    return pRetry((number) => attempt(number > 1), {
      retries: RETRIES.most,
      minTimeout: RETRIES.firstDelayMs,
      signal: this.surroundings.signal,
      shouldRetry: ({ error, attemptNumber }) => {
        if (!(error instanceof HttpError) || attemptNumber > (error.plan.retries ?? 0) || this.stopped.aborted)
          return false;
        const { wait } = error.plan;
        if (!wait) return true;
        waited += wait.seconds;
        if (waited > wait.lockOptions) return false;
        this.pace.pause(wait.seconds);
        if (wait.seconds >= LONG_WAIT) {
          this.surroundings.progress({ label: `Waiting ${Math.ceil(wait.seconds)} s: ${wait.why}`, done: 0 });
          this.surroundings.warn(`Had to wait: ${wait.why}.`);
        }
        return true;
      },
    });
  }

  private async attempt(request: Request, isRetry: boolean): Promise<Page> {
    const { base, timeoutSeconds } = this.settings;
    let url = new URL(request.path, base);
    for (let redirects = 0; ; redirects++) {
      const { exchange, reading } = await this.send(url, request, isRetry && redirects === 0);
      if (reading.page && !reading.partial) return reading.page;
      this.surroundings.signal.throwIfAborted();
      if (exchange.body === undefined) {
        if (exchange.timedOut) throw silent(base.origin, timeoutSeconds);
        throw exchange.sent
          ? unavailable(`The reply from ${base.origin} broke off`)
          : unreachable(base.origin, exchange.cause);
      }
      const { head, body } = exchange;
      if (reading.partial) throw queryTimedOut();
      if (head.status === 200) throw unavailable(`${base.origin} answered with something that is not OpenAlex data`);
      if (head.status === 404 && request.kind === "single") return NO_WORK;
      const location = head.status >= 300 && head.status < 400 ? head.header("location") : undefined;
      if (location === undefined) {
        throw classifyResponse(head, body, { hasKey: this.hasKey, kind: request.kind, redact: this.redact });
      }
      // The key goes with every request, so it must not follow a redirect to another host.
      const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
      if (next?.origin !== base.origin || redirects === MOST_REDIRECTS) {
        throw failure(
          "UPSTREAM_UNAVAILABLE",
          `${base.origin} redirects to another host or in a circle. Check OPENALEX_BASE_URL.`,
        );
      }
      url = next;
    }
  }

  private async send(
    url: URL,
    request: Request,
    isRetry: boolean,
  ): Promise<{ exchange: Exchange; reading: ParsedBody }> {
    const price = PRICE[request.kind];
    let charge: Charge | undefined;
    await this.meter.reserve(price);
    try {
      const paced = (): Promise<Exchange> =>
        this.pace.use(this.stopped, () => this.transport.get(url, this.surroundings.signal));
      const exchange = await (request.operators > BROAD_SEARCH_OPERATORS
        ? this.broadPace.use(this.stopped, paced)
        : paced());
      const { head, body, sent } = exchange;
      if (sent) this.meter.requests++;
      if (sent && isRetry) this.meter.retries++;
      const blank = (this.settings.key?.length ?? 0) >= DISTINCTIVE_KEY;
      const reading =
        head?.status === 200 && body ? readBody(blank ? this.redact(body) : body, request.kind !== "single") : {};
      charge = chargeOf(exchange, reading, price);
      this.surroundings.log?.debug(
        { url: this.redact(url.href), status: head?.status, credits: charge?.credits },
        "request",
      );
      return { exchange, reading };
    } finally {
      this.meter.settle(price, charge);
    }
  }
}
