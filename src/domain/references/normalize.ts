import { fold, unaccent } from "../common/text.js";
import type { ReferenceFields } from "./reference.js";
import { removeSpaces } from "./similarity.js";

/**
 * A reference's fields prepared for comparing, without case, accents or punctuation. A missing field is the empty
 * string. `known` is the id of a known work (see `KnownWork`), and is empty for a reference.
 */
export type NormalizedReference = Record<ComparedField | "pmid" | "lens", string>;

/** The fields that are compared when deciding whether two references cite the same work. */
export const COMPARED_FIELDS = [
  "known",
  "doi",
  "author",
  "initials",
  "coauthors",
  "year",
  "title",
  "venue",
  "volume",
  "issue",
  "page",
] as const;
export type ComparedField = (typeof COMPARED_FIELDS)[number];

// Text that sources put in place of a title or journal, and that identifies no work.
const PLACEHOLDER =
  /^(?:no title captured|untitled|(?:(?:phd |ph d |masters? |doctoral )?(?:thesis|dissertation)|arxiv|preprints?|corr|(?:private |personal )?communication|in press|unpub(?:lished)?|submitted|technical report|tech rep|ibid|patent|u ?s patent)(?: |$))+$/;

// Scopus replaces a formula in a title with this text, so only the part before it can be compared.
const LOST_FORMULA = /\((?:Equation|Formula) presented\.?\).*|\[[A-Z]\]$/;

const parseFirstNumber = (text: string | undefined): string => (text && /[1-9]\d*/.exec(text)?.[0]) ?? "";

function normalizeName(text: string | undefined): string {
  if (!text) return "";
  const name = fold(text);
  return PLACEHOLDER.test(name) ? "" : name;
}

const normalizePerson = (name = ""): string =>
  /^[A-Za-z]*$/.test(name) ? name.toLowerCase() : removeSpaces(fold(name));

/** Normalizes a venue's name. The same journals recur in many references, so the results are cached. */
function normalizeVenue(venue: string, cache: Map<string, string>): string {
  const name = cache.get(venue) ?? normalizeName(venue);
  cache.set(venue, name);
  return name;
}

export const normalizeReference = (
  description: ReferenceFields,
  venues: Map<string, string>,
  known = "",
): NormalizedReference => ({
  known,
  doi: description.doi ?? "",
  pmid: description.pmid ?? "",
  lens: description.lens ?? "",
  author: normalizePerson(description.author),
  initials: normalizePerson(description.initials),
  coauthors: description.coauthors ? unaccent(description.coauthors) : "",
  year: String(description.year ?? ""),
  title: normalizeName(description.title?.replace(LOST_FORMULA, "")),
  venue: normalizeVenue(description.venue ?? "", venues),
  volume: parseFirstNumber(description.volume),
  issue: parseFirstNumber(description.issue),
  page: parseFirstNumber(description.page),
});

/** One item to be matched: a known work, or one distinct spelling of a reference. */
export type ReferenceEntry = {
  /** The text of the reference, or the known work's id. */
  name: string;
  description: ReferenceFields;
  normalized: NormalizedReference;
  /** How many reference lists have this spelling. 0 for a known work. */
  citationCount: number;
};
