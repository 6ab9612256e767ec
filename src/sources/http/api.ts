// What the HTTP client needs to know about one index's API.
import type { HttpError } from "./http-error.js";
import type { Server, Settings } from "./settings.js";
import type { ResponseHead } from "./transport.js";

/**
 * `path` is relative to the base URL. With a `body` the request is a POST. Neither may hold the key, because they name
 * the saved reply. `kind` goes into traces.
 */
export type Request = { path: string; kind: string; body?: { type: string; text: string } };

/** A complete HTTP response. The key has been removed from its body. */
export type Response = ResponseHead & { body: string };

/** A response is either a reply, which is saved as JSON, or a failure. `credits` is the cost that it states. */
export type Outcome<Reply> = ({ reply: Reply } | { failure: HttpError }) & { credits?: number };

/** One of the service's rate limits. Requests with the same `name` share it. */
export type RateLimit = { name: string; perSecond: number };

export type Api<Sent extends Request = Request, Reply = unknown> = Server & {
  /** Adds the key or the contact address, just before the request is sent. */
  identify(request: Sent, settings: Settings): { headers?: Record<string, string | undefined>; body?: Request["body"] };
  /** How many requests may be in progress at once. */
  concurrency(settings: Settings): number;
  /** The limits that a request counts against, the narrowest first. */
  rateLimits(request: Sent, settings: Settings): RateLimit[];
  /** The requests a second that a response allows, if it says. It replaces the figure of the request's first limit. */
  readRate?(head: ResponseHead): number | undefined;
  /** The list price in credits. An API without it is free. */
  price?(request: Sent): number;
  /** Interprets any response but a redirect. */
  read(request: Sent, response: Response, settings: Settings): Outcome<Reply>;
};
