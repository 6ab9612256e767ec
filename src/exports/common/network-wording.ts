// The titles and captions that exports use for each kind of network.
import { formatNumber } from "../../domain/common/text.js";
import type { Weight } from "../../domain/networks/layout/select-nodes.js";
import type { Network, NetworkKind, NetworkNode } from "../../domain/networks/network.js";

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
  country_collab: {
    title: "Collaboration of countries",
    nodes: "countries",
    weight: "Papers",
    link: "papers in common",
  },
  author_cocitation: {
    title: "Co-citation of authors",
    nodes: "cited authors",
    weight: "Citing papers",
    link: "papers that cite both",
  },
  source_cocitation: {
    title: "Co-citation of sources",
    nodes: "cited sources",
    weight: "Citing papers",
    link: "papers that cite both",
  },
  author_coupling: { title: "Coupling of authors", nodes: "authors", weight: "Papers", link: "references in common" },
  source_coupling: { title: "Coupling of sources", nodes: "sources", weight: "Papers", link: "references in common" },
  country_coupling: {
    title: "Coupling of countries",
    nodes: "countries",
    weight: "Papers",
    link: "references in common",
  },
  author_citation: { title: "Citation between authors", nodes: "authors", weight: "Papers", link: "citations" },
  source_citation: { title: "Citation between sources", nodes: "sources", weight: "Papers", link: "citations" },
  country_citation: { title: "Citation between countries", nodes: "countries", weight: "Papers", link: "citations" },
  term_cooccurrence: {
    title: "Terms of titles and abstracts",
    nodes: "terms",
    weight: "Papers",
    link: "papers in common",
  },
};

export const formatNetworkTitle = ({ name, kind }: Network): string =>
  name === kind ? WORDING[kind].title : `${WORDING[kind].title}: ${name}`;

export const describeWeight = (kind: NetworkKind, weight: Weight): string =>
  weight === "cited_by_count" ? "Citations" : WORDING[kind].weight;

/** The number of nodes that the network had before any pruning. */
export const countAllNodes = ({ nodes, pruned }: Network): number => pruned?.nodes_total ?? nodes.length;

/** Writes the caption that says how many of the network's nodes and links are drawn. */
export function formatCaption(whole: Network, nodes: readonly NetworkNode[], links: number): string {
  const wording = WORDING[whole.kind];
  const part = (drawn: number, total: number): string =>
    drawn < total ? `${formatNumber(drawn)} of ${formatNumber(total)}` : `all ${formatNumber(total)}`;
  const allLinks = whole.pruned?.edges_total ?? whole.edges.source.length;
  const retracted = nodes.filter((node) => node.is_retracted).length;
  return (
    `Showing ${part(nodes.length, countAllNodes(whole))} linked ${wording.nodes} and ${part(links, allLinks)} links (${wording.link}).` +
    (retracted > 0 ? ` Ringed in red: ${formatNumber(retracted)} retracted.` : "")
  );
}
