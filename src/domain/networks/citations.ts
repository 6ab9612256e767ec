import { computeRowStarts, countOccurrences, rowContains, rowCount, type SparseRows } from "../common/sparse-rows.js";
import type { LinkRules, Links } from "./collect-links.js";
import { buildAdjacency, countDegrees, emptyEdges, firstEdges, sortEdges, toUndirected } from "./edges.js";
import type { Edges } from "./network.js";
import { StrongestLinks } from "./strongest.js";

/** The citations that pass `isKept`, as sorted directed edges of weight 1. */
function selectCitations(cited: SparseRows, isKept: (citing: number, cited: number) => boolean): Edges {
  const edges = emptyEdges(cited.items.length);
  let count = 0;
  for (let paper = 0; paper < rowCount(cited); paper++) {
    for (let at = cited.start[paper]; at < cited.start[paper + 1]; at++) {
      if (!isKept(paper, cited.items[at])) continue;
      edges.source[count] = paper;
      edges.target[count] = cited.items[at];
      edges.weight[count++] = 1;
    }
  }
  return sortEdges(firstEdges(edges, count), rowCount(cited), Math.max);
}

/**
 * Builds the directed citation network from the papers that each paper cites. A paper's `occurrences` are the citations
 * it receives. Above `maxEdges`, each paper keeps only its strongest links.
 */
export function buildCitationNetwork(cited: SparseRows, { minWeight, maxEdges }: LinkRules): Links {
  const paperCount = rowCount(cited);
  const edges = selectCitations(cited, (a, b) => a !== b && minWeight <= 1);
  const links = toUndirected(edges, paperCount);
  const degrees = countDegrees(links, paperCount);
  const unpruned = {
    occurrences: countOccurrences(edges.target, paperCount),
    degrees,
    strengths: new Float64Array(countDegrees(edges, paperCount)),
    edgeCount: edges.source.length,
  };
  if (unpruned.edgeCount <= maxEdges) return { ...unpruned, edges, undirected: links, linksPerNode: null };

  const neighbours = buildAdjacency(links, paperCount);
  const strongest = new StrongestLinks(paperCount, degrees.filter((degree) => degree > 0).length, maxEdges);
  for (let paper = 0; paper < paperCount; paper++) {
    for (let at = neighbours.start[paper]; at < neighbours.start[paper + 1]; at++) {
      strongest.offer(paper, neighbours.items[at], neighbours.weights[at]);
    }
    strongest.finishNode(paper);
  }
  const undirected = strongest.links();
  const kept = { start: computeRowStarts(countOccurrences(undirected.source, paperCount)), items: undirected.target };
  const isKept = (a: number, b: number): boolean => rowContains(kept, Math.min(a, b), Math.max(a, b));
  return { ...unpruned, edges: selectCitations(cited, isKept), undirected, linksPerNode: strongest.perNode };
}
