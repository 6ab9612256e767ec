import type { SourceRecord } from "../records/record.js";
import type { RecordField, RecordPair } from "./field-agreement.js";

/** The most years between a preprint or meeting abstract and its article. */
const LONGEST_DELAY = 5;

/** The wording for each field that can disagree. A reason names the first that does. */
const DIFFERENCES: [RecordField, string][] = [
  ["doi", "different DOIs"],
  ["registry", "different registry numbers"],
  ["pmid", "different PubMed ids"],
  ["form", "different types of publication"],
  ["authors", "different authors"],
  ["venue", "different venues"],
  ["year", "different years"],
  ["volume", "different volumes"],
  ["pages", "different pages"],
];

const isVersionOf = ({ doi }: SourceRecord, other: SourceRecord): boolean =>
  doi !== undefined && doi !== other.doi && other.versions?.includes(doi) === true;

function mayBeDuplicates({
  agreement,
  titleSimilarity,
  generic,
  sameByline,
  yearsApart = 0,
  a,
  b,
}: RecordPair): boolean {
  if (generic) return agreement.authors === true && !Object.values(agreement).includes(false);
  if (agreement.pages && (agreement.volume || (agreement.year && agreement.venue))) {
    return titleSimilarity === "same" || (agreement.authors !== false && titleSimilarity !== "different");
  }
  if (yearsApart > (agreement.authors ? LONGEST_DELAY : 1)) return false;
  if (titleSimilarity === "same") return agreement.authors !== false;
  if (titleSimilarity === "reworded") {
    if (!sameByline || agreement.form === false) return sameByline;
    // A title may change between an early, unpaged version and the printed one, or between two unpublished versions.
    const mayBeVersions = !a.pages !== !b.pages || a.venue.length + b.venue.length === 0;
    const { doi, registry, pmid, venue, volume, pages } = agreement;
    return mayBeVersions && agreement.year === true && ![doi, registry, pmid, venue, volume, pages].includes(false);
  }
  if (agreement.doi === false && a.form === "paper" && b.form === "paper") return false;
  return agreement.authors === true && titleSimilarity !== "different";
}

/** Whether one record may be an erratum of the other. It is another publication, but many reviewers count it with its article. */
function isErratumOf({ agreement, titleSimilarity, generic, yearsApart = 0, a, b }: RecordPair): boolean {
  const notices = [a.title?.notice, b.title?.notice];
  if (!notices.includes("erratum") || !notices.includes(undefined) || generic || yearsApart > LONGEST_DELAY)
    return false;
  return (
    agreement.authors !== false &&
    agreement.venue !== false &&
    titleSimilarity !== "different" &&
    titleSimilarity !== "reworded"
  );
}

/**
 * Why two records that do not match may still be duplicates, in words for the user. Returns `undefined` if they are not
 * suspected. Two chapters, two parts of a series, or an article and a reply to it are known to be different works.
 */
export function findSuspectReason(pair: RecordPair): string | undefined {
  const { agreement, titleSimilarity, a, b } = pair;
  if (pair.sharesDatabaseId) return `same database id, but different ${agreement.doi === false ? "DOIs" : "titles"}`;
  if (isVersionOf(a.record, b.record) || isVersionOf(b.record, a.record)) return "linked as a preprint and its article";
  if (agreement.chapter === false) return undefined;
  if (agreement.notice === false) return isErratumOf(pair) ? "similar titles; one is an erratum" : undefined;
  if (titleSimilarity === "sibling") return undefined;
  if (pair.sharesDoi && agreement.authors && !agreement.title) return "same DOI and authors, but different titles";
  if (titleSimilarity === undefined || titleSimilarity === "different") {
    const sameAuthorsAndPage = agreement.authors && agreement.venue && agreement.volume && agreement.pages;
    return sameAuthorsAndPage ? "same authors, volume and page, but not the same title" : undefined;
  }
  if (!mayBeDuplicates(pair)) return undefined;

  const title = agreement.title ? "same title" : "similar titles";
  const forms = agreement.form === false ? [a.form, b.form] : [];
  if (forms.includes("preprint")) return `${title}; one is a preprint`;
  if (forms.includes("abstract")) return `${title}; one is a conference abstract`;
  const [, difference = "too little else agrees"] = DIFFERENCES.find(([field]) => agreement[field] === false) ?? [];
  return `${title}, but ${difference}`;
}
