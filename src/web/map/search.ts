import { fold } from "../../domain/common/text.js";
import type { Drawing, DrawnNode } from "../../exports/map/drawing.js";
import type { Details } from "../../exports/map/page-data.js";

/** Finds nodes by name, author, year, DOI or id, whatever the case and accents. */
export class SearchIndex {
  private readonly texts = new Map<DrawnNode, string>();

  constructor(private readonly details: Map<string, Details>) {}

  /** The positions of the nodes that have every word of the query. */
  matches({ nodes }: Drawing, query: string): number[] {
    const words = fold(query).split(" ");
    // Folding leaves nothing of a query such as `++` or an emoji.
    if (words[0] === "") return [...nodes.keys()].filter((at) => nodes[at].name.includes(query.trim()));
    return [...nodes.keys()].filter((at) => words.every((word) => this.textOf(nodes[at]).includes(word)));
  }

  private textOf(node: DrawnNode): string {
    const { authors = [], url } = this.details.get(node.id) ?? {};
    const text = this.texts.get(node) ?? fold([node.name, node.label, node.year, ...authors, url, node.id].join(" "));
    this.texts.set(node, text);
    return text;
  }
}
