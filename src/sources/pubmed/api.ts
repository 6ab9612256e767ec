import { dataError, subcodeError } from "../../domain/common/errors.js";
import type { FetchContext } from "../../service/fetching/ports.js";
import { asText } from "../formats/json-values.js";
import type { Api, Request, Response } from "../http/api.js";
import type { Client } from "../http/client.js";
import {
  classifyStatus,
  describeAnswer,
  HttpError,
  notDataError,
  parseJsonObject,
  readRetryAfter,
  unavailableError,
} from "../http/http-error.js";
import type { Settings } from "../http/settings.js";
import { BASE_URL, REQUESTS_PER_SECOND } from "./limits.js";
import { READERS, type Replies, readError, type Tool } from "./replies.js";

const FORM = "application/x-www-form-urlencoded";

type ToolRequest = Request & { kind: Tool };
export type Session = FetchContext & { client: Client<ToolRequest, Replies[Tool]> };

function classifyResponse({ kind }: ToolRequest, response: Response, settings: Settings): HttpError {
  const { status, body } = response;
  // Only `error` is quoted from a JSON body: another of its fields repeats the key.
  const message = asText(parseJsonObject(body).error) ?? readError(body);
  const answer = describeAnswer(status, message ?? "", settings);
  if (/api key invalid/i.test(message ?? "")) {
    const advice = "Check NCBI_API_KEY against your NCBI account's settings, or unset it";
    return new HttpError(subcodeError("AUTH_REQUIRED", `${answer}. ${advice}.`));
  }
  if (status !== 200 && !(status === 400 && readError(body)))
    return classifyStatus(status, answer, readRetryAfter(response), settings);
  if (message === undefined) return notDataError(settings);
  if (kind === "esearch" && /\bempty\b|syntax|invalid query/i.test(message))
    return new HttpError(dataError(`${answer}. Correct the query; --preview shows it as it is sent.`));
  // PubMed reports an outage with the status 200, and it must never be read as a search without hits.
  return unavailableError(answer);
}

export const PUBMED: Api<ToolRequest, Replies[Tool]> = {
  index: "pubmed",
  baseUrl: BASE_URL,
  variables: { base: "PUBMED_BASE_URL", key: "NCBI_API_KEY" },
  identify({ body }, { key, mailto }) {
    const caller = new URLSearchParams({
      tool: "bib2graph",
      ...(mailto && { email: mailto }),
      ...(key && { api_key: key }),
    });
    return { headers: { accept: "text/xml" }, body: { type: FORM, text: `${body?.text}&${caller}` } };
  },
  concurrency: () => 1,
  rateLimits: (_, { key }) => [{ name: "all", perSecond: REQUESTS_PER_SECOND[key ? "withKey" : "keyless"] }],
  readRate: (head) => Number(head.header("x-ratelimit-limit")) || undefined,
  read(request, response, settings) {
    const reply = response.status === 200 ? READERS[request.kind](response.body) : undefined;
    return reply ? { reply } : { failure: classifyResponse(request, response, settings) };
  },
};

/** Calls one of the E-utilities. It is always a POST, which takes long searches and keeps the key out of URLs. */
export function callTool<Name extends Tool>(
  { client }: Session,
  tool: Name,
  parameters: [name: string, value: string][],
): Promise<Replies[Name]> {
  const text = String(new URLSearchParams([["db", "pubmed"], ["retmode", "xml"], ...parameters]));
  const request = { path: `entrez/eutils/${tool}.fcgi`, kind: tool, body: { type: FORM, text } };
  return client.get(request) as Promise<Replies[Name]>;
}
