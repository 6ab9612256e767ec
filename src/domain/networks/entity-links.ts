/**
 * Coupling and citation between entities: authors, sources or countries. Both add up the links between the entities'
 * papers, one entity at a time, so no list of pairs of papers is made.
 */

import {
  countOccurrences,
  invertIndexes,
  renumberRows,
  rowAt,
  rowContains,
  rowCount,
  type SparseRows,
  transpose,
} from "../common/sparse-rows.js";
import { Accumulator } from "./accumulator.js";
import {
  collectLinks,
  countEdges,
  countLinksByWeight,
  type LinkRules,
  type Links,
  linkedNodes,
  type NodeTotals,
  type RowSums,
  selectMostFrequent,
} from "./collect-links.js";
import { buildAdjacency, emptyEdges, firstEdges, roundWeight } from "./edges.js";
import { computeShares } from "./projection.js";

/** A fractional weight below this is the rounding error of a subtraction whose result is 0. */
const ROUNDING_ERROR = 1e-9;

function countLinks(sums: RowSums, nodeCount: number): NodeTotals {
  const totals = { degrees: new Int32Array(nodeCount), strengths: new Float64Array(nodeCount) };
  countLinksByWeight(sums, totals);
  return totals;
}

/** Collects the links that `createSums` gives for each paper's entities, within the limits. */
function linkEntities(
  entities: SparseRows,
  nodeCount: number,
  { maxNodes, maxEdges }: LinkRules,
  createSums: (entities: SparseRows) => RowSums,
): Links {
  const sums = createSums(entities);
  const totals = countLinks(sums, nodeCount);
  const occurrences = countOccurrences(entities.items, nodeCount);
  const unpruned = { ...totals, occurrences, edgeCount: countEdges(totals) };
  const linked = linkedNodes(totals);
  if (linked.length <= maxNodes) return { ...unpruned, ...collectLinks(sums, totals, maxEdges) };
  const places = invertIndexes(selectMostFrequent(linked, occurrences, totals.strengths, maxNodes), nodeCount);
  const kept = places.map((place, node) => (place < 0 ? -1 : node));
  const among = createSums(renumberRows(entities, kept));
  return { ...unpruned, ...collectLinks(among, countLinks(among, nodeCount), maxEdges) };
}

/** For each work, the entities whose papers cite it, and how many of each one's papers do. */
function countCitingEntities(
  citers: SparseRows,
  entities: SparseRows,
  nodeCount: number,
): SparseRows & { counts: Int32Array } {
  const most = citers.items.reduce((sum, paper) => sum + entities.start[paper + 1] - entities.start[paper], 0);
  const [start, items, counts] = [citers.start.length, most, most].map((length) => new Int32Array(length));
  const row = new Accumulator(nodeCount);
  for (let work = 0, next = 0; work < rowCount(citers); work++) {
    for (const paper of rowAt(citers, work)) row.addRow(entities, paper, -1, 1);
    for (let at = 0; at < row.size; at++) {
      items[next] = row.keys[at];
      counts[next++] = row.take(row.keys[at]);
    }
    row.size = 0;
    start[work + 1] = next;
  }
  return { start, items, counts };
}

/**
 * The coupling of two entities sums the references shared by a paper of the one and a different paper of the other
 * (after Kessler 1963, doi:10.1002/asi.5090140103). Each cited work adds n₁ × n₂ − n₁₂, where n₁ and n₂ count each
 * entity's papers that cite it, and n₁₂ those that belong to both. `citers` lists the papers that cite each work.
 */
export function coupleEntities(citers: SparseRows, entities: SparseRows, nodeCount: number, rules: LinkRules): Links {
  const references = transpose(citers, rowCount(entities));
  const shares = computeShares(citers, rules.counting);
  const links = linkEntities(entities, nodeCount, rules, (chosen) => {
    const papersOf = transpose(chosen, nodeCount);
    const { start, items, counts } = countCitingEntities(citers, chosen, nodeCount);
    const cited = new Accumulator(shares.length);
    const row = new Accumulator(nodeCount);
    function sumRow(node: number, floor: number): void {
      for (const paper of rowAt(papersOf, node)) cited.addRow(references, paper, -1, 1);
      // In this order, both ends of a link add up its fractions alike.
      for (const work of cited.keys.subarray(0, cited.size).sort()) {
        const own = cited.take(work);
        for (let at = start[work], end = start[work + 1]; at < end; at++)
          if (items[at] > floor) row.add(items[at], own * counts[at] * shares[work]);
      }
      cited.size = 0;
      for (const paper of rowAt(papersOf, node)) {
        const withItself = rowAt(references, paper).reduce((sum, work) => sum + shares[work], 0);
        for (const other of rowAt(chosen, paper)) if (other > floor) row.sums[other] -= withItself;
      }
    }
    return { sumRow, row, minWeight: Math.max(rules.minWeight - ROUNDING_ERROR, ROUNDING_ERROR) };
  });
  links.edges.weight = links.edges.weight.map(roundWeight);
  return links;
}

type ArcVisitor = (node: number, visit: (other: number, weight: number) => void) => void;

/** Creates a function that visits, in ascending order, the other entities that a node's papers are `linked` to. */
function createArcVisitor(linked: SparseRows, entities: SparseRows, nodeCount: number, minWeight: number): ArcVisitor {
  const papersOf = transpose(entities, nodeCount);
  const row = new Accumulator(nodeCount);
  return (node, visit) => {
    for (const paper of rowAt(papersOf, node))
      for (const other of rowAt(linked, paper)) if (other !== paper) row.addRow(entities, other, -1, 1);
    for (const other of row.keys.subarray(0, row.size).sort()) {
      const weight = row.take(other);
      if (other !== node && weight >= minWeight) visit(other, weight);
    }
    row.size = 0;
  };
}

/**
 * A link from one entity to another counts the citations from the first's papers to the second's. `cited` lists the
 * papers that each paper cites. Pruning keeps or drops both directions of a link together.
 */
export function linkEntitiesByCitation(
  cited: SparseRows,
  entities: SparseRows,
  nodeCount: number,
  rules: LinkRules,
): Links {
  const citers = transpose(cited, rowCount(cited));
  const undirected = linkEntities(entities, nodeCount, rules, (chosen) => {
    const directions = [cited, citers].map((linked) => createArcVisitor(linked, chosen, nodeCount, rules.minWeight));
    const row = new Accumulator(nodeCount);
    function sumRow(node: number, floor: number): void {
      for (const visitArcs of directions) visitArcs(node, (other, weight) => other > floor && row.add(other, weight));
    }
    return { sumRow, row, minWeight: 0 };
  });

  const kept = buildAdjacency(undirected.edges, nodeCount);
  const edges = emptyEdges(kept.items.length);
  const visitArcs = createArcVisitor(cited, entities, nodeCount, rules.minWeight);
  let edgeCount = 0;
  let next = 0;
  for (let node = 0; node < nodeCount; node++) {
    visitArcs(node, (other, weight) => {
      edgeCount++;
      if (!rowContains(kept, node, other)) return;
      edges.source[next] = node;
      edges.target[next] = other;
      edges.weight[next++] = weight;
    });
  }
  return { ...undirected, edges: firstEdges(edges, next), edgeCount };
}

/** For each entity, the citations from one of its papers to another. */
export function countSelfCitations(cited: SparseRows, entities: SparseRows, nodeCount: number): Int32Array {
  const counts = new Int32Array(nodeCount);
  const lastPaper = new Int32Array(nodeCount).fill(-1);
  for (let paper = 0; paper < rowCount(cited); paper++) {
    for (const node of rowAt(entities, paper)) lastPaper[node] = paper;
    for (const other of rowAt(cited, paper))
      for (const node of rowAt(entities, other)) if (other !== paper && lastPaper[node] === paper) counts[node]++;
  }
  return counts;
}
