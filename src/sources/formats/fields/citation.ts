import type { RawRecord } from "../raw-record.js";

type CitationFields = Pick<RawRecord, "venue" | "date" | "volume" | "issue" | "pages">;

const MAX_CITATION_LENGTH = 1000;

const STYLES = [
  // PubMed: `Fen Rev. 2014 Mar 5;2(3):105-9. doi: …`
  /^(?<venue>.+?)\. (?<date>\d{4}[\w /-]{0,24})(?:;(?<volume>[^(:.]*)(?:\((?<issue>[^:]*)\))?)?(?::(?<pages>[^.]+))?\./,
  // Embase: `Fen Review (2014) 2:3 (105-109). Date of Publication: …`
  /^(?<venue>.+?) \((?<date>\d{4})\)(?: (?<volume>\d[^ :(.]*)(?::(?<issue>[^ (.]+))?[^(]{0,30}?)?(?: \((?<pages>[^)]+)\))?(?:\.(?: |$)|$)/,
  // Ovid Embase: `Fen Review. 2 (3) (pp 105-109), 2014. Date of Publication: …`
  /^(?<venue>.+?)\. (?<volume>\d[^ (]*)? ?(?:\((?<issue>[^)]*)\) )?\((?:pp (?<pages>[^)]*)|no pagination)\), (?<date>\d{4})/,
  // Ovid MEDLINE: `Fen Review. 2(3):105-9, 2014 Mar 05.`
  /^(?<venue>.+?)\. (?<volume>\d[^(:,.]*)?(?:\((?<issue>[^)]*)\))?(?::(?<pages>[^.]+?))?, (?<date>\d{4}[^.]*)/,
  // Ovid PsycInfo: `Fen Review. Vol.2(3), 2014, pp. 105-109.`
  /^(?<venue>.+?)\. Vol\. ?(?<volume>\d+)(?:\((?<issue>[^)]*)\))?,? (?<date>[\w -]{0,12}\d{4})(?:, pp\. (?<pages>[^.]+))?/,
];

/**
 * Parses the venue, date, volume, issue and pages from a one-line citation. Returns `undefined` for an unknown style.
 */
export function parseCitation(citation: string | undefined): CitationFields | undefined {
  if (citation === undefined || citation.length > MAX_CITATION_LENGTH) return undefined;
  return STYLES.find((style) => style.test(citation))?.exec(citation)?.groups;
}

/** Fills a record's missing fields from its parsed citation. */
export const fillFromCitation = (raw: RawRecord, citation: CitationFields = {}): RawRecord => ({
  ...raw,
  venue: raw.venue ?? citation.venue,
  date: raw.date ?? citation.date,
  volume: raw.volume ?? citation.volume,
  issue: raw.issue ?? citation.issue,
  pages: raw.pages ?? citation.pages,
});
