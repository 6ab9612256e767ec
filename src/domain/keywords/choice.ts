import type { Thesaurus } from "./thesaurus.js";

/** `author` is the authors' own keywords, and `index` the terms that a database assigned, such as MeSH. */
export const KEYWORD_CHOICES = ["author", "index", "both"] as const;
export type KeywordChoice = (typeof KEYWORD_CHOICES)[number];

export const KEYWORD_WORDING: Record<KeywordChoice, string> = {
  author: "author keywords",
  index: "index terms",
  both: "author keywords and index terms",
};

/** What `--keywords`, `--min-occurrences` and `--thesaurus` ask for, in every command that has them. */
export type CountingChoices = {
  /** If absent, each paper has its author keywords, or its index terms if it has none. */
  keywords?: KeywordChoice;
  /** Keywords, authors, cited works and the like are left out if fewer of the chosen papers have them. */
  minOccurrences?: number;
  thesaurus: Thesaurus | null;
};
