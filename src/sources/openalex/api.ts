import type { Api } from "../http/api.js";
import type { Client } from "../http/client.js";
import { notDataError } from "../http/http-error.js";
import { classifyResponse, timedOutError } from "./errors.js";
import { BASE_URL, BROAD_SEARCH_OPERATORS, CONCURRENT_REQUESTS, PRICE, REQUESTS_PER_SECOND } from "./limits.js";
import { EMPTY_PAGE, type Page, readBody } from "./page.js";
import type { OpenAlexRequest } from "./request.js";

export type OpenAlexClient = Client<OpenAlexRequest, Page>;

export const OPENALEX: Api<OpenAlexRequest, Page> = {
  index: "openalex",
  baseUrl: BASE_URL,
  variables: { base: "OPENALEX_BASE_URL", key: "OPENALEX_API_KEY" },
  identify: (_, { key }) => ({ headers: key ? { authorization: `Bearer ${key}` } : {} }),
  concurrency: () => CONCURRENT_REQUESTS,
  rateLimits: ({ operators }, { key }) => [
    ...(operators > BROAD_SEARCH_OPERATORS ? [{ name: "broad searches", perSecond: 1 }] : []),
    { name: "all", perSecond: key ? REQUESTS_PER_SECOND.withKey : REQUESTS_PER_SECOND.keyless },
  ],
  price: ({ kind }) => PRICE[kind],

  read({ kind }, response, settings) {
    if (response.status === 404 && kind === "single") return { reply: EMPTY_PAGE };
    if (response.status !== 200) return { failure: classifyResponse(response, kind, settings) };
    const { page, partial, credits: inBody } = readBody(response.body, kind !== "single");
    const credits = Number(response.header("x-ratelimit-credits-used") || inBody);
    if (page && !partial) return { reply: page, credits };
    return { failure: partial ? timedOutError(kind) : notDataError(settings), credits };
  },
};
