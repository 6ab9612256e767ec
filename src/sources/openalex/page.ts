import { type Doi, type OpenAlexId, parseDoi, parseOpenAlexId } from "../../domain/records/identifiers.js";
import type { Work } from "../../service/fetching/ports.js";
import { asList, asObject, parseText } from "../formats/json-values.js";
import { workToRecord } from "../formats/openalex-work.js";
import { parseJsonObject } from "../http/http-error.js";
import { CREDITS_PER_DOLLAR, LISTED_AUTHORS } from "./limits.js";

/**
 * The part of a reply that we use. It is saved as JSON in the cache. The reply to a single look-up is a page of one
 * work, or of none after a 404.
 */
export type Page = {
  works: Work[];
  /** The number of results on this page, including any that could not be parsed. */
  rows: number;
  /** The number of results in the whole list. */
  count: number;
  cursor?: string;
  /** Ids that OpenAlex has merged, each with the id that replaces it. */
  merged: [former: OpenAlexId, survivor: OpenAlexId][];
  /** Works whose author list may be truncated. */
  cut: OpenAlexId[];
  /** The DOIs of each work's locations, such as a preprint's, if the locations were requested. */
  otherDois: [Doi, OpenAlexId][];
};

export const EMPTY_PAGE: Page = { works: [], rows: 0, count: 0, merged: [], cut: [], otherDois: [] };

function buildPage(rows: unknown[]): Page {
  const page: Page = { works: [], rows: rows.length, count: rows.length, merged: [], cut: [], otherDois: [] };
  for (const row of rows) {
    const work = workToRecord(row) as Work | undefined;
    if (!work) continue;
    page.works.push(work);
    if (Object(row).authorships?.length === LISTED_AUTHORS) page.cut.push(work.openalex);
    for (const { doi, id, landing_page_url } of asList(asObject(row).locations).map(asObject)) {
      const other = parseText(doi, parseDoi) ?? parseText(id, parseDoi) ?? parseText(landing_page_url, parseDoi);
      if (other && other !== work.doi) page.otherDois.push([other, work.openalex]);
    }
  }
  return page;
}

/** `partial` means that OpenAlex timed out and sent only part of the results. */
export type ParsedBody = { page?: Page; credits?: number; partial?: boolean };

/** Parses the body of a 200 reply. The result has no `page` if the body is not the expected OpenAlex data. */
export function readBody(body: string, isList: boolean): ParsedBody {
  const reply = parseJsonObject(body);
  if (!isList) {
    const page = buildPage([reply]);
    return page.works.length === 1 ? { page } : {};
  }
  const meta: Record<string, unknown> = Object(reply.meta);
  const credits = typeof meta.cost_usd === "number" ? Math.round(meta.cost_usd * CREDITS_PER_DOLLAR) : undefined;
  if (!Array.isArray(reply.results) || !Number.isInteger(meta.count)) return { credits };
  const page = buildPage(reply.results);
  if (page.rows > 0 && page.works.length === 0) return { credits };
  page.count = meta.count as number;
  if (typeof meta.next_cursor === "string" && meta.next_cursor) page.cursor = meta.next_cursor;
  for (const pair of Array.isArray(meta.merged_ids) ? meta.merged_ids : []) {
    const [former, survivor] = [pair?.id, pair?.merge_into_id].map((id) => parseText(id, parseOpenAlexId));
    if (former && survivor) page.merged.push([former, survivor]);
  }
  return { page, credits, partial: meta.timed_out === true };
}
