import type { SparseRows } from "../common/sparse-rows.js";
import { keywordPhrase, phraseReader } from "./phrases.js";

export type Texts = { titles: readonly (string | null)[]; keywords: SparseRows; keywordNames: readonly string[] };

/** A paper's terms, each once: the first `inTitle` are its title's phrases, and the rest are keywords only. */
export type PaperTerms = { terms: number[]; spellings: string[]; inTitle: number; keywords: number[] };

type Keyword = { term: number; text: string };

const MOST_KEYWORDS = 200;

function include({ terms, spellings }: PaperTerms, term: number, text: string): void {
  if (terms.includes(term)) return;
  terms.push(term);
  spellings.push(text);
}

/** Numbers the title phrases and keywords of papers, as they are asked for. */
export class Vocabulary {
  readonly keys: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly papers = new Map<number, PaperTerms>();
  private readonly keywords = new Map<number, Keyword>();
  private readonly phrasesOf = phraseReader();

  constructor(private readonly texts: Texts) {}

  /** Equal for editions of one work, which must not count as several papers on its subject. */
  titleOf(paper: number): string | number {
    return this.texts.titles[paper]?.toLowerCase() ?? paper;
  }

  ofPaper(paper: number): PaperTerms {
    let known = this.papers.get(paper);
    if (!known) {
      known = { terms: [], spellings: [], inTitle: 0, keywords: [] };
      const { titles, keywords } = this.texts;
      for (const { key, text } of this.phrasesOf(titles[paper] ?? "")) include(known, this.numberOf(key), text);
      known.inTitle = known.terms.length;
      const end = Math.min(keywords.start[paper + 1], keywords.start[paper] + MOST_KEYWORDS);
      for (let at = keywords.start[paper]; at < end; at++) {
        const { term, text } = this.ofKeyword(keywords.items[at]);
        include(known, term, text);
        known.keywords.push(term);
      }
      this.papers.set(paper, known);
    }
    return known;
  }

  ofKeyword(keyword: number): Keyword {
    let known = this.keywords.get(keyword);
    if (!known) {
      const { key, text } = keywordPhrase(this.texts.keywordNames[keyword]);
      known = { text, term: this.numberOf(key) };
      this.keywords.set(keyword, known);
    }
    return known;
  }

  private numberOf(key: string): number {
    let term = this.numbers.get(key);
    if (term === undefined) {
      term = this.keys.push(key) - 1;
      this.numbers.set(key, term);
    }
    return term;
  }
}
