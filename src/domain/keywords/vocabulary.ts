import type { SparseRows } from "../common/sparse-rows.js";
import { createPhraseReader, toKeywordPhrase } from "./phrases.js";

/** The title and keywords of each paper. `keywords` has one row a paper, of indexes into `keywordNames`. */
export type Texts = { titles: readonly (string | null)[]; keywords: SparseRows; keywordNames: readonly string[] };

/** A paper's distinct terms. The first `inTitle` are phrases of its title, and the rest occur only as keywords. */
export type PaperTerms = { terms: number[]; spellings: string[]; inTitle: number; keywords: number[] };

type Keyword = { term: number; text: string };

const MAX_KEYWORDS = 200;

function addTerm({ terms, spellings }: PaperTerms, term: number, text: string): void {
  if (terms.includes(term)) return;
  terms.push(term);
  spellings.push(text);
}

/** Gives each distinct title phrase and keyword a term number. Papers are read on first use and cached. */
export class Vocabulary {
  readonly keys: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly papers = new Map<number, PaperTerms>();
  private readonly keywords = new Map<number, Keyword>();
  private readonly readPhrases = createPhraseReader();

  constructor(private readonly texts: Texts) {}

  /** A key that papers with the same title share, so that editions of one work can be counted once. */
  getTitleKey(paper: number): string | number {
    return this.texts.titles[paper]?.toLowerCase() ?? paper;
  }

  getPaperTerms(paper: number): PaperTerms {
    let entry = this.papers.get(paper);
    if (!entry) {
      entry = { terms: [], spellings: [], inTitle: 0, keywords: [] };
      const { titles, keywords } = this.texts;
      for (const { key, text } of this.readPhrases(titles[paper] ?? "")) addTerm(entry, this.assignNumber(key), text);
      entry.inTitle = entry.terms.length;
      const end = Math.min(keywords.start[paper + 1], keywords.start[paper] + MAX_KEYWORDS);
      for (let at = keywords.start[paper]; at < end; at++) {
        const { term, text } = this.getKeywordTerm(keywords.items[at]);
        addTerm(entry, term, text);
        entry.keywords.push(term);
      }
      this.papers.set(paper, entry);
    }
    return entry;
  }

  getKeywordTerm(keyword: number): Keyword {
    let entry = this.keywords.get(keyword);
    if (!entry) {
      const { key, text } = toKeywordPhrase(this.texts.keywordNames[keyword]);
      entry = { text, term: this.assignNumber(key) };
      this.keywords.set(keyword, entry);
    }
    return entry;
  }

  private assignNumber(key: string): number {
    let term = this.numbers.get(key);
    if (term === undefined) {
      term = this.keys.push(key) - 1;
      this.numbers.set(key, term);
    }
    return term;
  }
}
