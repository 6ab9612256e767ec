import { frequencies, holds, rowCount, type SparseRows } from "../common/sparse-rows.js";
import { adjacencyOf, degreesOf, emptyEdges, firstEdges, sortedEdges, strengthsOf, undirected } from "./edges.js";
import type { Edges } from "./network.js";
import type { LinkRules, Links } from "./projection.js";
import { StrongestLinks } from "./strongest.js";

function citationsWhere(cited: SparseRows, isKept: (citing: number, cited: number) => boolean): Edges {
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
  return sortedEdges(firstEdges(edges, count), rowCount(cited), Math.max);
}

/** Who cites whom, given the papers that each paper cites. A paper's occurrences are the citations it receives. */
export function citationLinks(cited: SparseRows, { minWeight, maxEdges }: LinkRules): Links {
  const paperCount = rowCount(cited);
  const edges = citationsWhere(cited, (a, b) => a !== b && minWeight <= 1);
  const links = undirected(edges, paperCount);
  const neighbours = adjacencyOf(links, paperCount);
  const degrees = degreesOf(links, paperCount);
  const whole = {
    occurrences: frequencies(edges.target, paperCount),
    degrees,
    strengths: strengthsOf(neighbours),
    edgeCount: edges.source.length,
  };
  if (whole.edgeCount <= maxEdges) return { ...whole, edges, linksPerNode: null };

  const strongest = new StrongestLinks(paperCount, degrees.filter((degree) => degree > 0).length, maxEdges);
  for (let paper = 0; paper < paperCount; paper++) {
    for (let at = neighbours.start[paper]; at < neighbours.start[paper + 1]; at++) {
      strongest.offer(paper, neighbours.items[at], neighbours.weights[at]);
    }
    strongest.settle(paper);
  }
  const kept = adjacencyOf(strongest.links(), paperCount);
  return { ...whole, edges: citationsWhere(cited, (a, b) => holds(kept, a, b)), linksPerNode: strongest.perNode };
}
