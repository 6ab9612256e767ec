import { distinct } from "../../domain/common/collections.js";
import { formatNumber, shorten } from "../../domain/common/text.js";
import type { Network, NetworkNode } from "../../domain/networks/network.js";
import type { Status } from "../../domain/records/decision.js";
import type { ExportedPaper, PageContent } from "../../service/export/ports.js";
import { countAllNodes, WORDING } from "../common/network-wording.js";
import { nodeUrl, recordUrl } from "../common/urls.js";
import { type Drawing, draw } from "./drawing.js";

/** What the page's side panel shows about a work. */
export type Details = {
  title: string;
  authors?: string[];
  venue?: string;
  year?: number;
  url?: string;
  citations?: number;
  abstract?: string;
  status?: Status;
  retracted?: true;
};

/** The data embedded in the HTML page as JSON. `details` pairs a node's id with its details. */
export type PageData = Omit<PageContent, "papers"> & { drawings: Drawing[]; details: [string, Details][] };

// These limits keep a page with three thousand works small enough to email.
const LONGEST_ABSTRACT = 2500;
const MOST_AUTHORS = 30;

const truncateAuthors = (names: string[] = []): string[] =>
  names.length > MOST_AUTHORS ? [...names.slice(0, MOST_AUTHORS), "et al."] : names;

const describePaper = ({ id, status, record }: ExportedPaper): Details => ({
  title: record.title ?? id,
  authors: truncateAuthors(record.authors.map((author) => author.name)),
  venue: record.venue,
  year: record.year,
  url: recordUrl(record),
  citations: record.citedByCount,
  abstract: record.abstract && shorten(record.abstract, LONGEST_ABSTRACT),
  status,
  retracted: record.retracted,
});

const describeNode = (node: NetworkNode): Details => ({
  title: node.title ?? node.label,
  authors: truncateAuthors(node.authors),
  venue: node.venue,
  year: node.year,
  url: nodeUrl(node),
});

/**
 * Draws a network for the page. The page's header counts every paper in scope, so the caption of a map of papers says
 * how many are missing because they have no link.
 */
function drawOnPage(network: Network, { reading, overview }: Omit<PageContent, "papers">): Drawing {
  const drawing = draw(network, network.kind === "bibliographic_coupling" ? reading : []);
  const unlinked = WORDING[network.kind].nodes === "papers" ? overview.papers - countAllNodes(network) : 0;
  if (unlinked <= 0) return drawing;
  const note = `No link here: ${formatNumber(unlinked)} of the ${formatNumber(overview.papers)} papers.`;
  return { ...drawing, caption: `${drawing.caption} ${note}` };
}

export async function buildPageData(networks: Network[], { papers, ...content }: PageContent): Promise<PageData> {
  const drawings = networks.map((network) => drawOnPage(network, content));
  const drawn = networks.flatMap((network, index) => {
    const ids = new Set(drawings[index].nodes.map((node) => node.id));
    return network.nodes.filter((node) => ids.has(node.id));
  });
  const inLibrary = drawn.filter((node) => node.curation_status !== undefined);
  const details = new Map(
    drawn.filter((node) => node.authors ?? nodeUrl(node)).map((node) => [node.id, describeNode(node)]),
  );
  for (const paper of await papers(distinct(inLibrary.map(({ id }) => id)))) {
    details.set(paper.id, describePaper(paper));
  }
  return { ...content, drawings, details: [...details] };
}
