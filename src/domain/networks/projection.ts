/**
 * Links nodes that share a group: authors who share a paper, or papers that share a cited work. Full counting adds 1 to
 * the link for each shared group. Fractional counting adds 1 / (n − 1) for a group of n nodes (Perianes-Rodriguez,
 * Waltman and van Eck 2016, doi:10.1016/j.joi.2016.10.006).
 */

import {
  areRowsSorted,
  invertIndexes,
  listRowLengths,
  renumber,
  renumberRows,
  rowCount,
  rowLength,
  type SparseRows,
  selectRows,
  transpose,
} from "../common/sparse-rows.js";
import {
  collectLinks,
  countEdges,
  countLinksByWeight,
  type KeptLinks,
  type Limits,
  type LinkRules,
  type Links,
  linkedNodes,
  type NodeTotals,
  type OfferLinks,
  offerSummedLinks,
  selectMostFrequent,
} from "./collect-links.js";
import { roundWeight, WEIGHT_TOLERANCE } from "./edges.js";
import { offerLinksInHubs } from "./hubs.js";
import { Product } from "./product.js";
import { countNeighbours, offerCountedLinks } from "./shared-groups.js";

/** The weight that each group adds to a link between two of its members. */
export function computeShares(memberships: SparseRows, counting: LinkRules["counting"]): Float64Array {
  const shares = new Float64Array(rowCount(memberships)).fill(1);
  for (let group = 0; counting === "fractional" && group < shares.length; group++) {
    shares[group] /= Math.max(1, rowLength(memberships, group) - 1);
  }
  return shares;
}

/** Computes strengths from the group sizes alone. This is valid only when `minWeight` drops no link. */
function sumShares({ members: { start, items }, shares }: Product, strengths: Float64Array): void {
  for (let group = 0; group < shares.length; group++) {
    const added = shares[group] * (start[group + 1] - start[group] - 1);
    for (let at = start[group], end = start[group + 1]; at < end; at++) strengths[items[at]] += added;
  }
}

/**
 * Computes each node's degree and strength. If there are too many links to keep, `degrees` may be incomplete, because
 * `collectLinks` counts them again.
 */
function computeTotals(product: Product, { maxNodes, maxEdges }: Limits): NodeTotals {
  const nodeCount = rowCount(product.groups);
  const totals = { degrees: new Int32Array(nodeCount), strengths: new Float64Array(nodeCount) };
  if (product.keepsEveryLink()) {
    sumShares(product, totals.strengths);
    countNeighbours(
      product,
      totals.degrees,
      nodeCount > maxNodes && linkedNodes(totals).length > maxNodes ? Infinity : maxEdges,
    );
  } else countLinksByWeight(product, totals);
  return totals;
}

/** Offers each node's links in the quickest way that applies to it. */
const offerLinks: OfferLinks<Product> = (product, nodes, strongest, degrees) => {
  if (!product.keepsEveryLink()) return offerSummedLinks(product, nodes, strongest, degrees);
  const others = offerLinksInHubs(product, nodes, strongest, degrees);
  const isCounted = product.shares.every((share) => share === 1);
  (isCounted ? offerCountedLinks : offerSummedLinks)(product, others, strongest, degrees);
};

/** Collects only the links among `nodes`, for a network that exceeds `maxNodes`. */
function collectLinksAmong(
  { groups, members, shares, minWeight }: Product,
  nodes: Int32Array,
  limits: Limits,
): KeptLinks {
  const keptMembers = renumberRows(members, invertIndexes(nodes, rowCount(groups)));
  const among = new Product(selectRows(groups, nodes), keptMembers, shares, minWeight);
  const links = collectLinks(among, computeTotals(among, limits), limits.maxEdges, offerLinks);
  renumber(links.edges.source, nodes);
  renumber(links.edges.target, nodes);
  return links;
}

/**
 * Builds the links of an undirected network. `memberships` lists the nodes of each group, once each and in any order.
 */
export function project(memberships: SparseRows, nodeCount: number, rules: LinkRules): Links {
  const groups = transpose(memberships, nodeCount);
  return linkMembers(
    groups,
    areRowsSorted(memberships) ? memberships : transpose(groups, rowCount(memberships)),
    rules,
  );
}

/** Does the same as `project`, from the groups of each node. */
export function projectByNode(groups: SparseRows, groupCount: number, rules: LinkRules): Links {
  const members = transpose(groups, groupCount);
  return linkMembers(areRowsSorted(groups) ? groups : transpose(members, rowCount(groups)), members, rules);
}

function linkMembers(groups: SparseRows, members: SparseRows, rules: LinkRules): Links {
  const shares = computeShares(members, rules.counting);
  const product = new Product(groups, members, shares, rules.minWeight - WEIGHT_TOLERANCE);
  const totals = computeTotals(product, rules);
  const occurrences = listRowLengths(groups);
  const linked = linkedNodes(totals);
  const kept =
    linked.length > rules.maxNodes
      ? collectLinksAmong(product, selectMostFrequent(linked, occurrences, totals.strengths, rules.maxNodes), rules)
      : collectLinks(product, totals, rules.maxEdges, offerLinks);
  if (rules.counting === "fractional") kept.edges.weight = kept.edges.weight.map(roundWeight);
  return { ...kept, ...totals, occurrences, edgeCount: countEdges(totals) };
}
