import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Dispatcher } from "undici";
import { MOST_REPLY_BYTES, REPLY_TIMEOUT_FACTOR } from "./limits.js";

export type ResponseHead = { status: number; header(name: string): string | undefined };

/**
 * The outcome of one request. `sent` is false if no connection was made. A `head` without a `body` means that the reply
 * was cut off.
 */
export type Exchange =
  | { sent: true; head: ResponseHead; body: string }
  | { sent: boolean; head?: ResponseHead; body?: undefined; timedOut: boolean; cause: unknown };

/** With a `body` the request is a POST. */
export type Outgoing = {
  url: URL;
  headers?: Record<string, string | undefined>;
  body?: { type: string; text: string };
};

const inflate = promisify(gunzip);

/**
 * Sends requests over keep-alive connections. A failure is returned, not thrown, and the caller interprets the
 * status. A request times out after `timeoutMs` without data, or when the whole reply takes several times that long.
 */
export class Transport {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly timeoutMs: number,
  ) {}

  send({ url, headers, body }: Outgoing, signal: AbortSignal): Promise<Exchange> {
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      let head: ResponseHead | undefined;
      let request: Dispatcher.DispatchController | undefined;
      let ended = false;

      const end = (): void => {
        ended = true;
        clearTimeout(idleTimer);
        clearTimeout(deadline);
        signal.removeEventListener("abort", interrupt);
      };
      const fail = (cause: unknown, timedOut = false): void => {
        resolve({ sent: request !== undefined, head, timedOut, cause });
        if (ended) return;
        end();
        request?.abort(new Error("given up"));
      };
      const interrupt = (): void => fail(signal.reason);
      const idleTimer = setTimeout(() => fail(undefined, true), this.timeoutMs);
      const deadline = setTimeout(() => fail(undefined, true), this.timeoutMs * REPLY_TIMEOUT_FACTOR);
      signal.addEventListener("abort", interrupt);

      this.dispatcher.dispatch(
        {
          origin: url.origin,
          path: url.pathname + url.search,
          method: body ? "POST" : "GET",
          headers: {
            accept: "application/json",
            ...headers,
            ...(body && { "content-type": body.type }),
            "accept-encoding": "gzip",
          },
          body: body?.text,
        },
        {
          onRequestStart(controller) {
            if (ended) controller.abort(new Error("given up"));
            else request = controller;
          },
          onResponseStart(_, status, headers) {
            idleTimer.refresh();
            head = { status, header: (name) => [headers[name]].flat()[0] };
          },
          onResponseData(_, chunk) {
            idleTimer.refresh();
            chunks.push(chunk);
            bytes += chunk.length;
            if (bytes > MOST_REPLY_BYTES) fail(new Error("the reply does not end"));
          },
          onResponseEnd() {
            end();
            const received = Buffer.concat(chunks);
            const zipped = head?.header("content-encoding") === "gzip" && received.length > 0;
            (zipped ? inflate(received, { maxOutputLength: MOST_REPLY_BYTES }) : Promise.resolve(received)).then(
              (body) => resolve({ sent: true, head: head as ResponseHead, body: body.toString() }),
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
