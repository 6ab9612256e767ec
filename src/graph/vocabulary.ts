import { distinctBy } from "../domain/collections.js";
import { type Lists, listAt } from "./lists.js";
import { keywordPhrase, type Phrase, phraseReader } from "./phrases.js";

export type Texts = { titles: readonly (string | null)[]; keywords: Lists; keywordNames: readonly string[] };

/** A term as one paper spells it, and how much it counts there. */
export type Use = { term: number; text: string; weight: number };

/** A keyword says less than a title does: many are machine tags as wide as a discipline. */
const KEYWORD_WEIGHT = 0.5;

/** Numbers the title phrases and keywords of papers, as they are asked for. */
export class Vocabulary {
  readonly keys: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly paperUses = new Map<number, Use[]>();
  private readonly keywordUses = new Map<number, Use>();
  private readonly phrasesOf = phraseReader();

  constructor(private readonly texts: Texts) {}

  /** Each of a paper's terms once. */
  ofPaper(paper: number): Use[] {
    let uses = this.paperUses.get(paper);
    if (!uses) {
      const all = this.phrasesOf(this.texts.titles[paper] ?? "").map((phrase) => this.use(phrase, 1));
      for (const keyword of listAt(this.texts.keywords, paper)) all.push(this.ofKeyword(keyword));
      uses = distinctBy(all, ({ term }) => term);
      this.paperUses.set(paper, uses);
    }
    return uses;
  }

  ofKeyword(keyword: number): Use {
    let use = this.keywordUses.get(keyword);
    if (!use) {
      use = this.use(keywordPhrase(this.texts.keywordNames[keyword]), KEYWORD_WEIGHT);
      this.keywordUses.set(keyword, use);
    }
    return use;
  }

  private use({ key, text }: Phrase, weight: number): Use {
    let term = this.numbers.get(key);
    if (term === undefined) {
      term = this.keys.push(key) - 1;
      this.numbers.set(key, term);
    }
    return { term, text, weight };
  }
}
