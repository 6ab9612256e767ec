import { fold, unaccent } from "../common/text.js";
import type { Description } from "./reference.js";
import { squeezed } from "./similarity.js";

/** A description folded for comparing. What is unknown is empty. */
export type Traits = Record<Trait | "pmid" | "lens", string>;

/** What is weighed when two descriptions are compared. */
export const TRAITS = [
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
export type Trait = (typeof TRAITS)[number];

// Words that stand where a title or a journal would, and name no work.
const PLACEHOLDER =
  /^(?:no title captured|untitled|(?:(?:phd |ph d |masters? |doctoral )?(?:thesis|dissertation)|arxiv|preprints?|corr|(?:private |personal )?communication|in press|unpub(?:lished)?|submitted|technical report|tech rep|ibid|patent|u ?s patent)(?: |$))+$/;

// Scopus puts this for a formula, so only what comes before it can be compared.
const LOST_FORMULA = /\((?:Equation|Formula) presented\.?\).*|\[[A-Z]\]$/;

const numberIn = (text: string | undefined): string => (text && /[1-9]\d*/.exec(text)?.[0]) ?? "";

function nameOf(text: string | undefined): string {
  if (!text) return "";
  const name = fold(text);
  return PLACEHOLDER.test(name) ? "" : name;
}

const personOf = (name = ""): string => (/^[A-Za-z]*$/.test(name) ? name.toLowerCase() : squeezed(fold(name)));

/** Journals recur, so each name is folded once and kept in `folded`. */
function venueOf(venue: string, folded: Map<string, string>): string {
  const name = folded.get(venue) ?? nameOf(venue);
  folded.set(venue, name);
  return name;
}

export const traitsOf = (description: Description, venues: Map<string, string>, known = ""): Traits => ({
  known,
  doi: description.doi ?? "",
  pmid: description.pmid ?? "",
  lens: description.lens ?? "",
  author: personOf(description.author),
  initials: personOf(description.initials),
  coauthors: description.coauthors ? unaccent(description.coauthors) : "",
  year: String(description.year ?? ""),
  title: nameOf(description.title?.replace(LOST_FORMULA, "")),
  venue: venueOf(description.venue ?? "", venues),
  volume: numberIn(description.volume),
  issue: numberIn(description.issue),
  page: numberIn(description.page),
});

/** A known work, or one spelling of a reference, on its way through matching. */
export type Entry = {
  /** The reference as it is spelt, or the known work's id. */
  name: string;
  description: Description;
  traits: Traits;
  /** How many reference lists have this spelling. 0 for a known work. */
  weight: number;
};
