import { distinct } from "../../domain/common/collections.js";
import { grouped, shorten } from "../../domain/common/text.js";
import type { Network, NetworkNode } from "../../domain/networks/network.js";
import type { Status } from "../../domain/records/decision.js";
import type { ExportedPaper, PageContent } from "../../service/export/ports.js";
import { nodesIn, WORDING } from "../common/network-wording.js";
import { nodeUrl, recordUrl } from "../common/urls.js";
import { type Drawing, draw } from "./drawing.js";

/** What the panel tells of a work. */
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

export type PageData = Omit<PageContent, "papers"> & { drawings: Drawing[]; details: [string, Details][] };

// These keep a page with three thousand works to a size that can be mailed.
const LONGEST_ABSTRACT = 2500;
const MOST_AUTHORS = 30;

const someAuthors = (names: string[] = []): string[] =>
  names.length > MOST_AUTHORS ? [...names.slice(0, MOST_AUTHORS), "et al."] : names;

const paperDetails = ({ id, status, record }: ExportedPaper): Details => ({
  title: record.title ?? id,
  authors: someAuthors(record.authors.map((author) => author.name)),
  venue: record.venue,
  year: record.year,
  url: recordUrl(record),
  citations: record.citedByCount,
  abstract: record.abstract && shorten(record.abstract, LONGEST_ABSTRACT),
  status,
  retracted: record.retracted,
});

const nodeDetails = (node: NetworkNode): Details => ({
  title: node.title ?? node.label,
  authors: someAuthors(node.authors),
  venue: node.venue,
  year: node.year,
  url: nodeUrl(node),
});

/** The page's header counts every paper in scope, so a map of papers accounts for those that it lacks. */
function drawOnPage(network: Network, { reading, overview }: Omit<PageContent, "papers">): Drawing {
  const drawing = draw(network, network.kind === "bibliographic_coupling" ? reading : []);
  const unlinked = WORDING[network.kind].nodes === "papers" ? overview.papers - nodesIn(network) : 0;
  if (unlinked <= 0) return drawing;
  const note = `No link here: ${grouped(unlinked)} of the ${grouped(overview.papers)} papers.`;
  return { ...drawing, caption: `${drawing.caption} ${note}` };
}

export async function buildPageData(networks: Network[], { papers, ...content }: PageContent): Promise<PageData> {
  const drawings = networks.map((network) => drawOnPage(network, content));
  const drawn = networks.flatMap((network, at) => {
    const ids = new Set(drawings[at].nodes.map((node) => node.id));
    return network.nodes.filter((node) => ids.has(node.id));
  });
  const inLibrary = drawn.filter((node) => node.curation_status !== undefined);
  const details = new Map(
    drawn.filter((node) => node.authors ?? nodeUrl(node)).map((node) => [node.id, nodeDetails(node)]),
  );
  for (const paper of await papers(distinct(inLibrary.map(({ id }) => id)))) {
    details.set(paper.id, paperDetails(paper));
  }
  return { ...content, drawings, details: [...details] };
}
