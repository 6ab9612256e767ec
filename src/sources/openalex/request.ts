// Builds the URL paths of OpenAlex requests.

import { encodeUrlPart } from "../../domain/common/url.js";
import type { WorkIdentifier } from "../../service/fetching/ports.js";
import { PAGE_SIZE, type PRICE } from "./limits.js";

export type Parameters = Record<string, string>;
/** `kind` sets the price. `operators` counts the Boolean operators, as OpenAlex rate-limits broad searches. */
export type OpenAlexRequest = { path: string; kind: keyof typeof PRICE; operators: number };

const LABEL_FIELDS = "id,doi,ids,title,publication_year,publication_date,type,authorships,primary_location,biblio";
/** The fields to request: `label` is enough to name a cited work, and `whole` gives a complete record. */
export const FIELDS = {
  label: `${LABEL_FIELDS},cited_by_count,is_retracted`,
  whole: `${LABEL_FIELDS},cited_by_count,is_retracted,language,best_oa_location,keywords,referenced_works,abstract_inverted_index`,
};

export const INCLUDE_RETRACTED = { include_pulled: "true" };
/**
 * By default, lists omit works with little metadata, parts of other works and retracted works, even when filtered by
 * id. These parameters include them.
 */
export const INCLUDE_ALL_WORKS = { corpus: "all", include_parts: "true", ...INCLUDE_RETRACTED };

/**
 * Percent-encodes a parameter. `,`, `:` and `/` are left readable: the server decodes a filter before it splits it, so
 * encoding them would change nothing.
 */
export const encodeParameter = (value: string): string =>
  encodeUrlPart(value)
    .replace(/%2C|%3A|%2F/g, decodeURIComponent)
    .replaceAll("'", "%27");

export const formatQueryString = (parameters: Parameters): string =>
  Object.entries(parameters)
    .map(([name, value]) => `${name}=${encodeParameter(value)}`)
    .join("&");

export const countPages = (rows: number): number => Math.max(1, Math.ceil(rows / PAGE_SIZE));

export function buildListRequest(
  parameters: Parameters,
  paging: Parameters,
  kind: "list" | "native" = "list",
): OpenAlexRequest {
  const searches = Object.entries(parameters)
    .filter(([name, value]) => name.startsWith("search") || /(^|,)[\w.]+\.search[\w.]*:/.test(value))
    .map(([, value]) => value);
  return {
    path: `works?${formatQueryString({ select: FIELDS.whole, ...parameters, per_page: String(PAGE_SIZE), ...paging })}`,
    kind: searches.length > 0 ? "search" : kind,
    operators: searches.join(" ").match(/\b(AND|OR|NOT)\b/g)?.length ?? 0,
  };
}

export function buildSingleRequest({ kind, value }: WorkIdentifier): OpenAlexRequest {
  const name = kind === "openalex" ? value : `${kind}:${encodeUrlPart(value)}`;
  return { path: `works/${name}?select=${FIELDS.whole}`, kind: "single", operators: 0 };
}
