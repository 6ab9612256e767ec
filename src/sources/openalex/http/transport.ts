import { isIP } from "node:net";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { usageError } from "../../../domain/errors.js";
import { MOST_REPLY_BYTES, TIMEOUTS_A_REPLY } from "../limits.js";

export type Environment = Record<string, string | undefined>;
export type Head = { status: number; header(name: string): string | undefined };

/** `sent` is false if no connection was made. `head` without `body` is a reply that broke off. */
export type Exchange =
  | { sent: true; head: Head; body: string }
  | { sent: boolean; head?: Head; body?: undefined; timedOut: boolean; cause: unknown };

const inflate = promisify(gunzip);

const isLoopback = (host: string): boolean =>
  host === "localhost" ||
  host.endsWith(".localhost") ||
  host === "[::1]" ||
  (isIP(host) === 4 && host.startsWith("127."));

function dispatcherFor(base: URL, environment: Environment): Dispatcher {
  // Our own timers cover the whole exchange.
  const options = { headersTimeout: 0, bodyTimeout: 0 };
  if (isLoopback(base.hostname)) return new Agent(options);
  const variable = (name: string): string => environment[name.toLowerCase()] ?? environment[name] ?? "";
  const proxies = {
    httpProxy: variable("HTTP_PROXY"),
    httpsProxy: variable("HTTPS_PROXY"),
    noProxy: variable("NO_PROXY"),
  };
  try {
    return new EnvHttpProxyAgent({ ...options, ...proxies });
  } catch {
    throw usageError("HTTPS_PROXY or HTTP_PROXY is not an address. Write it as http://host:port, or unset it.");
  }
}

/** GET over kept-alive connections. It reports what became of a request and judges nothing. */
export class Transport {
  private readonly dispatcher: Dispatcher;

  constructor(
    base: URL,
    environment: Environment,
    private readonly headers: Record<string, string>,
    private readonly timeoutMs: number,
  ) {
    this.dispatcher = dispatcherFor(base, environment);
  }

  get(url: URL, signal: AbortSignal): Promise<Exchange> {
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      let head: Head | undefined;
      let request: Dispatcher.DispatchController | undefined;
      let over = false;

      const end = (): void => {
        over = true;
        clearTimeout(silence);
        clearTimeout(deadline);
        signal.removeEventListener("abort", interrupt);
      };
      const fail = (cause: unknown, timedOut = false): void => {
        resolve({ sent: request !== undefined, head, timedOut, cause });
        if (over) return;
        end();
        request?.abort(new Error("given up"));
      };
      const interrupt = (): void => fail(signal.reason);
      const silence = setTimeout(() => fail(undefined, true), this.timeoutMs);
      const deadline = setTimeout(() => fail(undefined, true), this.timeoutMs * TIMEOUTS_A_REPLY);
      signal.addEventListener("abort", interrupt);

      this.dispatcher.dispatch(
        {
          origin: url.origin,
          path: url.pathname + url.search,
          method: "GET",
          headers: { ...this.headers, accept: "application/json", "accept-encoding": "gzip" },
        },
        {
          onRequestStart(controller) {
            if (over) controller.abort(new Error("given up"));
            else request = controller;
          },
          onResponseStart(_, status, headers) {
            silence.refresh();
            head = { status, header: (name) => [headers[name]].flat()[0] };
          },
          onResponseData(_, chunk) {
            silence.refresh();
            chunks.push(chunk);
            bytes += chunk.length;
            if (bytes > MOST_REPLY_BYTES) fail(new Error("the reply does not end"));
          },
          onResponseEnd() {
            end();
            const whole = Buffer.concat(chunks);
            const zipped = head?.header("content-encoding") === "gzip" && whole.length > 0;
            (zipped ? inflate(whole, { maxOutputLength: MOST_REPLY_BYTES }) : Promise.resolve(whole)).then(
              (body) => resolve({ sent: true, head: head as Head, body: body.toString() }),
              fail,
            );
          },
          onResponseError: (_, error) => fail(error),
        },
      );
    });
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }
}
