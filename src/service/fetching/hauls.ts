import { sha256 } from "../../domain/digest.js";
import type { SourceRecord } from "../../domain/record.js";
import type { SearchResult } from "../ports/intake.js";
import type { Work } from "../ports/work-index.js";
import type { Source } from "./source.js";

export const numbered = (works: readonly SourceRecord[]): SearchResult["records"] =>
  works.map((record, at) => ({ index: at + 1, record }));

/** Records that only complete papers, and so are never counted as found. */
export function resolveResults(works: readonly Work[], source: Source): SearchResult[] {
  if (works.length === 0) return [];
  const identity = sha256(JSON.stringify([source.provenance.source, works.map(({ openalex }) => openalex)]));
  return [{ search: { kind: "resolve", identity, name: "resolve", ...source.provenance }, records: numbered(works) }];
}
