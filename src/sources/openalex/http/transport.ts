import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Dispatcher } from "undici";
import { MOST_REPLY_BYTES, TIMEOUTS_A_REPLY } from "../limits.js";

export type Head = { status: number; header(name: string): string | undefined };

/** `sent` is false if no connection was made. `head` without `body` is a reply that broke off. */
export type Exchange =
  | { sent: true; head: Head; body: string }
  | { sent: boolean; head?: Head; body?: undefined; timedOut: boolean; cause: unknown };

const inflate = promisify(gunzip);

/** GET over kept-alive connections. It reports what became of a request and judges nothing. */
export class Transport {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly headers: Record<string, string>,
    private readonly timeoutMs: number,
  ) {}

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
