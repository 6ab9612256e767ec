import type { RawRecord } from "../raw-record.js";

type Place = Pick<RawRecord, "venue" | "date" | "volume" | "issue" | "pages">;

const LONGEST_CITATION = 1000;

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

/** Where a work appeared, from the one line in which some databases give it. Nothing if the style is unknown. */
export function placeIn(citation: string | undefined): Place | undefined {
  if (citation === undefined || citation.length > LONGEST_CITATION) return undefined;
  return STYLES.find((style) => style.test(citation))?.exec(citation)?.groups;
}

/** Fills in what has no field of its own. */
export const withPlace = (draft: RawRecord, place: Place = {}): RawRecord => ({
  ...draft,
  venue: draft.venue ?? place.venue,
  date: draft.date ?? place.date,
  volume: draft.volume ?? place.volume,
  issue: draft.issue ?? place.issue,
  pages: draft.pages ?? place.pages,
});
