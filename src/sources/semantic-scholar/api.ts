import { subcodeError } from "../../domain/common/errors.js";
import type { FetchContext } from "../../service/fetching/ports.js";
import { asCount, asObject, asText } from "../formats/json-values.js";
import type { Api, Request } from "../http/api.js";
import type { Client } from "../http/client.js";
import {
  classifyStatus,
  describeAnswer,
  HttpError,
  notDataError,
  parseJsonObject,
  RESUME,
  readRetryAfter,
  tooLargeError,
} from "../http/http-error.js";
import type { Settings } from "../http/settings.js";
import { BACKOFF, BASE_URL, REQUESTS_PER_SECOND } from "./limits.js";
import { readPaper, type ScholarPaper } from "./paper.js";

/** `size` is the number of ids in a batch. */
export type ScholarRequest = Request & { kind: "batch" | "links" | "match"; size?: number };

export type Reply = {
  /** A batch has them in the order of its ids, with null for each miss. */
  papers: (ScholarPaper | null)[];
  /** The offset of the next page of links. */
  next?: number;
  /** Whether the publisher withholds this list of references. */
  withheld?: boolean;
  /** Set if the page was refused: `offset + limit` must stay below this. */
  depth?: number;
};
export type Session = FetchContext & { client: Client<ScholarRequest, Reply> };

function readReply({ kind, size }: ScholarRequest, body: unknown): Reply | undefined {
  // A batch is matched to its ids by position, so one of another length is of no use.
  if (kind === "batch")
    return Array.isArray(body) && body.length === size
      ? { papers: body.map((paper) => paper && readPaper(paper)) }
      : undefined;
  const { data, next } = asObject(body);
  if (data === null && kind === "links") return { papers: [], withheld: true };
  if (!Array.isArray(data)) return undefined;
  const papers = data.map(asObject).map((row) => readPaper(row.citedPaper ?? row.citingPaper ?? row));
  return { papers, next: asCount(next, Infinity) };
}

function tooManyRequestsError({ key }: Settings): HttpError {
  const why = key
    ? "Semantic Scholar is refusing requests as too many"
    : "Semantic Scholar is refusing requests: all callers without S2_API_KEY share one limit";
  const { firstSeconds, retries, maxTotalSeconds } = BACKOFF;
  const message = `${why}. Try again in a few minutes: ${RESUME}.`;
  return new HttpError(subcodeError("RATE_LIMITED", message, { retryAfterSeconds: maxTotalSeconds }), {
    retries,
    wait: { seconds: firstSeconds, doubles: true, maxTotalSeconds, why },
  });
}

export const SEMANTIC_SCHOLAR: Api<ScholarRequest, Reply> = {
  index: "semantic-scholar",
  baseUrl: BASE_URL,
  variables: { base: "S2_BASE_URL", key: "S2_API_KEY" },
  identify: (_, { key }) => ({ headers: key ? { "x-api-key": key } : {} }),
  concurrency: () => 1,
  rateLimits: () => [{ name: "all", perSecond: REQUESTS_PER_SECOND }],

  read(request, response, settings) {
    const { status } = response;
    const body = parseJsonObject(response.body);
    if (status === 200) {
      const reply = readReply(request, body);
      return reply ? { reply } : { failure: notDataError(settings) };
    }
    const message = asText(body.error ?? body.message) ?? "";
    // A batch in which no id is known is refused, rather than answered with nulls.
    const isMiss = status === 404 ? /^(paper|title) .*not found/is.test(message) : /^no valid paper ids/i.test(message);
    if (isMiss) return { reply: { papers: [] } };
    const depth = /^offset \+ limit must be < (\d+)/.exec(message)?.[1];
    if (depth) return { reply: { papers: [], depth: Number(depth) } };
    const [answer, seconds] = [describeAnswer(status, message, settings), readRetryAfter(response)];
    if (status === 429 && seconds === undefined) return { failure: tooManyRequestsError(settings) };
    if (status === 400 && /exceed maximum size|\bids\b|\blimit=/i.test(message))
      return { failure: tooLargeError(answer) };
    return { failure: classifyStatus(status, answer, seconds, settings) };
  },
};

export async function fetchBatch(
  { client }: Session,
  ids: readonly string[],
  fields: string,
): Promise<Reply["papers"]> {
  const body = { type: "application/json", text: JSON.stringify({ ids }) };
  return (await client.get({ path: `graph/v1/paper/batch?fields=${fields}`, kind: "batch", body, size: ids.length }))
    .papers;
}
