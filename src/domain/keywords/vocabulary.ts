import { memoize } from "../common/collections.js";
import type { SparseRows } from "../common/sparse-rows.js";
import { createWordReader, LONGEST_PHRASE, type Phrase, toKeywordPhrase } from "./phrases.js";

/** The title and keywords of each paper. `keywords` has one row a paper, of indexes into `keywordNames`. */
export type Texts = { titles: readonly (string | null)[]; keywords: SparseRows; keywordNames: readonly string[] };

/** A paper's distinct terms. The first `inTitle` are phrases of its title, and the rest occur only as keywords. */
export type PaperTerms = {
  terms: number[];
  inTitle: number;
  keywords: number[];
  /** For each term of the title, `LONGEST_PHRASE` × the index of its first word + its number of further words. */
  places: number[];
  words: (Phrase | null)[];
  /** The text of each of `keywords`. */
  keywordTexts: string[];
};

type Keyword = { term: number; text: string };

/** One word of a key. `after` has, for each term that the word has followed, the term that they make together. */
type WordOfKey = { key: string; after: Map<number, number> };

const NO_TERM = -1;
const LONGEST_TITLE = 400;
const MAX_KEYWORDS = 200;

/** How a paper first spells a term, or undefined if it lacks the term. */
export function findSpelling(
  { terms, inTitle, places, words, keywords, keywordTexts }: PaperTerms,
  term: number,
): string | undefined {
  const at = terms.indexOf(term);
  if (at < 0) return undefined;
  if (at >= inTitle) return keywordTexts[keywords.indexOf(term)];
  const first = Math.floor(places[at] / LONGEST_PHRASE);
  let text = words[first]?.text;
  for (let word = 1; word <= places[at] % LONGEST_PHRASE; word++) text += ` ${words[first + word]?.text}`;
  return text;
}

/**
 * Gives each distinct title phrase and keyword a term number. Papers are read on first use and cached. A term is stored
 * as a shorter term and one more word, because most terms never get far enough to need their text.
 */
export class Vocabulary {
  /** For each term, the term of all its words but the last, or `NO_TERM`; and that last word. */
  private readonly beginnings: number[] = [];
  private readonly lastWords: string[] = [];
  /** For each term, the last paper that was found to have it. */
  private readonly lastPapers: number[] = [];
  private readonly keys = new Map<number, string>();
  private readonly wordsOfKeys = new Map<string, WordOfKey>();
  private readonly titleWords = new Map<Phrase, WordOfKey[]>();
  private readonly papers = new Map<number, PaperTerms>();
  private readonly keywords = new Map<number, Keyword>();
  /** The terms that end at the previous word of the title being read, shortest first. The next word extends them. */
  private readonly open = new Int32Array(LONGEST_PHRASE);
  private readonly readWords = createWordReader();

  constructor(private readonly texts: Texts) {}

  /** The number of terms so far. */
  get size(): number {
    return this.beginnings.length;
  }

  /** A key that papers with the same title share, so that editions of one work can be counted once. */
  getTitleKey(paper: number): string | number {
    return this.texts.titles[paper]?.toLowerCase() ?? paper;
  }

  /** The `key` of the phrases that are this term. */
  getKey(term: number): string {
    if (!this.hasSeveralWords(term)) return this.lastWords[term];
    let key = this.keys.get(term);
    if (key === undefined) {
      key = `${this.getKey(this.beginnings[term])} ${this.lastWords[term]}`;
      this.keys.set(term, key);
    }
    return key;
  }

  hasSeveralWords(term: number): boolean {
    return this.beginnings[term] !== NO_TERM;
  }

  /** Whether this is the term of the keywords that have no letter or digit. */
  isBlank(term: number): boolean {
    return this.lastWords[term] === "";
  }

  getPaperTerms(paper: number): PaperTerms {
    return this.papers.get(paper) ?? this.readPaper(paper);
  }

  getKeywordTerm(keyword: number): Keyword {
    let entry = this.keywords.get(keyword);
    if (!entry) {
      const { key, text } = toKeywordPhrase(this.texts.keywordNames[keyword]);
      entry = { text, term: this.extend(NO_TERM, this.splitKey(key)) };
      this.keywords.set(keyword, entry);
    }
    return entry;
  }

  private readPaper(paper: number): PaperTerms {
    const words = this.readWords((this.texts.titles[paper] ?? "").slice(0, LONGEST_TITLE));
    const entry: PaperTerms = { terms: [], inTitle: 0, keywords: [], places: [], words, keywordTexts: [] };
    this.addTitle(entry, paper);
    entry.inTitle = entry.terms.length;
    this.addKeywords(entry, paper);
    this.papers.set(paper, entry);
    return entry;
  }

  private addTitle(entry: PaperTerms, paper: number): void {
    for (let last = 0, count = 0; last < entry.words.length; last++) {
      const word = entry.words[last];
      count = word ? Math.min(count + 1, LONGEST_PHRASE) : 0;
      if (word) this.addPhrases(entry, paper, last, count, this.titleWords.get(word) ?? this.readTitleWord(word));
    }
  }

  private addKeywords(entry: PaperTerms, paper: number): void {
    const { start, items } = this.texts.keywords;
    for (let at = start[paper]; at < start[paper + 1] && at < start[paper] + MAX_KEYWORDS; at++) {
      const { term, text } = this.getKeywordTerm(items[at]);
      this.addTerm(entry, paper, term);
      entry.keywords.push(term);
      entry.keywordTexts.push(text);
    }
  }

  /** Adds the `count` phrases that end at the title's word number `last`, whose key has these `parts`. */
  private addPhrases(entry: PaperTerms, paper: number, last: number, count: number, parts: WordOfKey[]): void {
    const { open } = this;
    for (let further = 0, beginning = NO_TERM; further < count; further++) {
      const term = this.extend(beginning, parts);
      beginning = open[further];
      open[further] = term;
      if (this.addTerm(entry, paper, term)) entry.places.push(LONGEST_PHRASE * (last - further) + further);
    }
  }

  private readTitleWord(word: Phrase): WordOfKey[] {
    const parts = this.splitKey(word.key);
    this.titleWords.set(word, parts);
    return parts;
  }

  /** Returns whether the term is new to the paper. */
  private addTerm({ terms }: PaperTerms, paper: number, term: number): boolean {
    if (this.lastPapers[term] === paper) return false;
    this.lastPapers[term] = paper;
    terms.push(term);
    return true;
  }

  /** A word of a title has several words in its key if it has a hyphen. */
  private splitKey(whole: string): WordOfKey[] {
    return Array.from(whole.split(" "), (key) => memoize(this.wordsOfKeys, key, () => ({ key, after: new Map() })));
  }

  /** The term that is `beginning` followed by `words`. */
  private extend(beginning: number, words: readonly WordOfKey[]): number {
    let term = beginning;
    for (let at = 0; at < words.length; at++) {
      const { key, after } = words[at];
      let longer = after.get(term);
      if (longer === undefined) {
        longer = this.beginnings.push(term) - 1;
        this.lastWords.push(key);
        this.lastPapers.push(-1);
        after.set(term, longer);
      }
      term = longer;
    }
    return term;
  }
}
