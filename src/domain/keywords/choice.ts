import { keywordKey } from "../common/text.js";
import type { Thesaurus } from "./thesaurus.js";

/** `author` is the authors' own keywords, and `index` the terms that a database assigned, such as MeSH. */
export const KEYWORD_CHOICES = ["author", "index", "both"] as const;
export type KeywordChoice = (typeof KEYWORD_CHOICES)[number];

export const KEYWORD_WORDING: Record<KeywordChoice, string> = {
  author: "author keywords",
  index: "index terms",
  both: "author keywords and index terms",
};

/** The key of a keyword in a chosen vocabulary. Unlike `keywordKey`, it joins `nano-imprint` and `nanoimprint`. */
export const joinedKeywordKey = (name: string): string => keywordKey(name).replaceAll("-", "");

/** What `--keywords`, `--min-occurrences` and `--thesaurus` ask for, in every command that has them. */
export type CountingChoices = {
  /** If absent, each paper has its author keywords, or its index terms if it has none. */
  keywords?: KeywordChoice;
  /** Keywords, authors, cited works and the like are left out if fewer of the chosen papers have them. */
  minOccurrences?: number;
  thesaurus: Thesaurus | null;
};
