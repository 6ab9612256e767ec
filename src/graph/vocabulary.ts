import { distinctBy } from "../domain/collections.js";
import { type Lists, listAt } from "./lists.js";
import { keywordPhrase, type Phrase, phraseReader } from "./phrases.js";

export type Texts = { titles: readonly (string | null)[]; keywords: Lists; keywordNames: readonly string[] };

/** A term as one paper spells it. */
export type Use = { term: number; text: string; inTitle: boolean; isKeyword: boolean };

const MOST_KEYWORDS = 200;

/** Numbers the title phrases and keywords of papers, as they are asked for. */
export class Vocabulary {
  readonly keys: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly paperUses = new Map<number, Use[]>();
  private readonly keywordUses = new Map<number, Use>();
  private readonly phrasesOf = phraseReader();

  constructor(private readonly texts: Texts) {}

  /** Equal for editions of one work, which must not count as several papers on its subject. */
  titleOf(paper: number): string | number {
    return this.texts.titles[paper]?.toLowerCase() ?? paper;
  }

  /** Each of a paper's terms once. */
  ofPaper(paper: number): Use[] {
    let uses = this.paperUses.get(paper);
    if (!uses) {
      const inTitle = this.phrasesOf(this.texts.titles[paper] ?? "").map((phrase) => this.use(phrase, true));
      uses = distinctBy(inTitle, ({ term }) => term);
      for (const keyword of listAt(this.texts.keywords, paper).subarray(0, MOST_KEYWORDS)) {
        const use = this.ofKeyword(keyword);
        const same = uses.find(({ term }) => term === use.term);
        if (same) same.isKeyword = true;
        else uses.push(use);
      }
      this.paperUses.set(paper, uses);
    }
    return uses;
  }

  ofKeyword(keyword: number): Use {
    let use = this.keywordUses.get(keyword);
    if (!use) {
      use = this.use(keywordPhrase(this.texts.keywordNames[keyword]), false);
      this.keywordUses.set(keyword, use);
    }
    return use;
  }

  private use({ key, text }: Phrase, inTitle: boolean): Use {
    let term = this.numbers.get(key);
    if (term === undefined) {
      term = this.keys.push(key) - 1;
      this.numbers.set(key, term);
    }
    return { term, text, inTitle, isKeyword: !inTitle };
  }
}
