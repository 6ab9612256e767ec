// The words around a match, so that a reader can judge or quote a paper without its whole abstract.
import { listTerms } from "../search/expression.js";
import { listWantedWords, type Selection } from "./selection.js";
import { matchPhrases, splitTerm } from "./word-pattern.js";

type Texts = { title: string | null; abstract: string | null; keywords: string[] };

/** Characters on each side of the match: about a dozen words. */
const CONTEXT = 80;

/** An exact piece of the text that ends between words, with `…` where it was cut. */
function cutAround(text: string, start: number, end: number): string {
  let [from, to] = [Math.max(0, start - CONTEXT), Math.min(text.length, end + CONTEXT)];
  const [nextSpace, lastSpace] = [text.indexOf(" ", from - 1), text.lastIndexOf(" ", to)];
  if (from > 0 && nextSpace !== -1 && nextSpace < start) from = nextSpace + 1;
  if (to < text.length && lastSpace >= end) to = lastSpace;
  // Text without spaces may be cut inside a character that takes two code units.
  const piece = text.slice(from, to).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${from > 0 ? "…" : ""}${piece}${to < text.length ? "…" : ""}`;
}

/**
 * Creates a function that gives the first match in a paper's abstract, else in its title or a keyword. `substrings`
 * are those of `--text` and `--query`. Where nothing was searched for or found, it gives the abstract's opening.
 */
export function createSnippetFinder(
  where: Selection | undefined,
  substrings: readonly string[],
): (paper: Texts) => string | null {
  const wanted = [
    ...(where ? listWantedWords(where) : []).flatMap(({ fields, words }) =>
      listTerms(words).map(({ text }) => ({ fields, text })),
    ),
    ...substrings.map((text) => ({
      fields: ["abstract", "title", "keyword"],
      text: `*${text.replace(/[*?]/g, " ").trim()}*`,
    })),
  ].map(({ fields, text }) => ({
    fields: fields as readonly string[],
    pattern: new RegExp(matchPhrases([splitTerm(text)]), "iu"),
  }));
  return ({ title, abstract, keywords }) => {
    const texts = [["abstract", abstract], ["title", title], ...keywords.map((keyword) => ["keyword", keyword])];
    for (const [field, text] of texts) {
      for (const { fields, pattern } of wanted) {
        const match = text && fields.includes(field as string) ? pattern.exec(text) : null;
        if (match) return cutAround(match.input, match.index, match.index + match[0].length);
      }
    }
    return abstract && cutAround(abstract, 0, CONTEXT);
  };
}
