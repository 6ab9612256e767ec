import { memoize } from "../../domain/common/collections.js";
import { fold } from "../../domain/common/text.js";
import type { Drawing, DrawnNode } from "../../exports/map/drawing.js";
import type { Details } from "../../exports/map/page-data.js";

/** A node's folded text, with a space at each end so that whole words can be found. */
type SearchText = { authors: string; all: string };

/** A Latin word this short, such as the name Li, occurs inside far too many other words. */
const SHORT_WORD = /^[a-z]{1,3}$/;

/** Finds nodes by name, author, year, DOI or id, whatever the case and accents. */
export class SearchIndex {
  private readonly texts = new Map<DrawnNode, SearchText>();

  constructor(private readonly details: Map<string, Details>) {}

  /**
   * The indexes of the nodes that contain every word of the query. Those with the words as an author's name come first,
   * then those that have them as whole words.
   */
  matches({ nodes }: Drawing, query: string): number[] {
    const words = fold(query).split(" ");
    // `fold` removes every character of a query such as `++` or an emoji, so match such a query literally.
    if (words[0] === "") return [...nodes.keys()].filter((index) => nodes[index].name.includes(query.trim()));
    const texts = nodes.map((node) => this.getSearchText(node));
    const findAll = (patterns: string[]): number[] =>
      [...nodes.keys()].filter((index) => patterns.every((pattern) => texts[index].all.includes(pattern)));
    // A short word must be a whole word or, if that finds nothing, start one. A single letter is an initial.
    const starts = words.map((word) => (SHORT_WORD.test(word) ? ` ${word}` : word));
    const whole = findAll(words.map((word, at) => (SHORT_WORD.test(word) && word[1] ? ` ${word} ` : starts[at])));
    const countWhole = (text: string): number => words.filter((word) => text.includes(` ${word} `)).length;
    const scores = texts.map(({ authors, all }) => countWhole(authors) + countWhole(all));
    return (whole.length > 0 ? whole : findAll(starts)).sort((a, b) => scores[b] - scores[a]);
  }

  private getSearchText(node: DrawnNode): SearchText {
    return memoize(this.texts, node, () => {
      const { authors = [], url, year } = this.details.get(node.id) ?? {};
      const join = (parts: unknown[]): string => ` ${fold(parts.join(" "))} `;
      return { authors: join(authors), all: join([node.name, node.label, year, ...authors, url, node.id]) };
    });
  }
}
