import { familyName } from "../../domain/names.js";
import type { Network, NetworkKind, NetworkNode } from "../../domain/network.js";
import { grouped, shorten } from "../../domain/text.js";
import type { Weight } from "../../graph/layout/weight.js";

export type Wording = {
  title: string;
  /** What the nodes are, in the plural. */
  nodes: string;
  /** What a node's size stands for. */
  weight: string;
  /** What a link's strength stands for. */
  link: string;
};

export const WORDING: Record<NetworkKind, Wording> = {
  bibliographic_coupling: {
    title: "Bibliographic coupling",
    nodes: "papers",
    weight: "Total link strength",
    link: "references in common",
  },
  cocitation: { title: "Co-citation", nodes: "cited works", weight: "Citing papers", link: "papers that cite both" },
  citation: { title: "Citation", nodes: "papers", weight: "Citation links", link: "citations" },
  author_collab: { title: "Co-authorship", nodes: "authors", weight: "Papers", link: "papers in common" },
  institution_collab: { title: "Institutions", nodes: "institutions", weight: "Papers", link: "papers in common" },
  keyword_cooccurrence: { title: "Keywords", nodes: "keywords", weight: "Papers", link: "papers in common" },
};

export const titleOf = ({ name, kind }: Network): string =>
  name === kind ? WORDING[kind].title : `${WORDING[kind].title}: ${name}`;

export const weightName = (kind: NetworkKind, weight: Weight): string =>
  weight === "cited_by_count" ? "Citations" : WORDING[kind].weight;

/** Older Web of Science references shout their authors' names. */
const calmed = (name: string): string =>
  /^[A-Z][A-Z' -]+$/.test(name) ? name.replace(/\B[A-Z]/g, (letter) => letter.toLowerCase()) : name;

/** What fits beside a node: `Orlu 2014` for a work, else its name. */
export function shortLabel({ label, authors, year }: NetworkNode): string {
  if (!authors?.length) return shorten(label, 32);
  return `${shorten(calmed(familyName({ name: authors[0] })), 22)} ${year ?? ""}`.trim();
}

/** Says how much of `whole` is drawn. */
export function captionOf(whole: Network, nodes: number, links: number): string {
  const wording = WORDING[whole.kind];
  const part = (drawn: number, total: number): string =>
    drawn < total ? `${grouped(drawn)} of ${grouped(total)}` : `all ${grouped(total)}`;
  const allNodes = whole.pruned?.nodes_total ?? whole.nodes.length;
  const allLinks = whole.pruned?.edges_total ?? whole.edges.source.length;
  return `Showing ${part(nodes, allNodes)} ${wording.nodes} and ${part(links, allLinks)} links (${wording.link}).`;
}
