import type { WorkName } from "../../service/fetching/ports.js";
import { PAGE_SIZE, type PRICE } from "./limits.js";

export type Parameters = Record<string, string>;
export type Request = { path: string; kind: keyof typeof PRICE; operators: number };

const LABEL_FIELDS = "id,doi,ids,title,publication_year,publication_date,type,authorships,primary_location,biblio";
export const FIELDS = {
  label: `${LABEL_FIELDS},cited_by_count,is_retracted`,
  whole: `${LABEL_FIELDS},cited_by_count,is_retracted,language,keywords,referenced_works,abstract_inverted_index`,
};

export const RETRACTED_TOO = { include_pulled: "true" };
/** Lists hide thin records, parts of other works and retracted works unless asked, even in a look-up by id. */
export const NOTHING_HIDDEN = { corpus: "all", include_parts: "true", ...RETRACTED_TOO };

/** `,`, `:` and `/` stay readable: the server decodes before it splits, so encoding them would change nothing. */
export const encoded = (value: string): string =>
  encodeURIComponent(Buffer.from(value).toString())
    .replace(/%2C|%3A|%2F/g, decodeURIComponent)
    .replaceAll("'", "%27");

export const queryString = (parameters: Parameters): string =>
  Object.entries(parameters)
    .map(([name, value]) => `${name}=${encoded(value)}`)
    .join("&");

export const pagesFor = (rows: number): number => Math.max(1, Math.ceil(rows / PAGE_SIZE));

export function listRequest(parameters: Parameters, paging: Parameters, kind: "list" | "native" = "list"): Request {
  const searches = Object.entries(parameters)
    .filter(([name, value]) => name.startsWith("search") || /(^|,)[\w.]+\.search[\w.]*:/.test(value))
    .map(([, value]) => value);
  return {
    path: `works?${queryString({ select: FIELDS.whole, ...parameters, per_page: String(PAGE_SIZE), ...paging })}`,
    kind: searches.length > 0 ? "search" : kind,
    operators: searches.join(" ").match(/\b(AND|OR|NOT)\b/g)?.length ?? 0,
  };
}

export function singleRequest({ kind, value }: WorkName): Request {
  const name = kind === "openalex" ? value : `${kind}:${encodeURIComponent(Buffer.from(value).toString())}`;
  return { path: `works/${name}?select=${FIELDS.whole}`, kind: "single", operators: 0 };
}
