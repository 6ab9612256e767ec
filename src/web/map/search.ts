import { fold } from "../../domain/common/text.js";
import type { Drawing, DrawnNode } from "../../exports/map/drawing.js";
import type { Details } from "../../exports/map/page-data.js";

/** Finds nodes by name, author, year, DOI or id, whatever the case and accents. */
export class SearchIndex {
  private readonly texts = new Map<DrawnNode, string>();

  constructor(private readonly details: Map<string, Details>) {}

  /** The indexes of the nodes that contain every word of the query. */
  matches({ nodes }: Drawing, query: string): number[] {
    const words = fold(query).split(" ");
    // `fold` removes every character of a query such as `++` or an emoji, so match such a query literally.
    if (words[0] === "") return [...nodes.keys()].filter((index) => nodes[index].name.includes(query.trim()));
    return [...nodes.keys()].filter((index) => words.every((word) => this.getSearchText(nodes[index]).includes(word)));
  }

  private getSearchText(node: DrawnNode): string {
    const { authors = [], url } = this.details.get(node.id) ?? {};
    const text = this.texts.get(node) ?? fold([node.name, node.label, node.year, ...authors, url, node.id].join(" "));
    this.texts.set(node, text);
    return text;
  }
}
