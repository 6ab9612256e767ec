import { computeRowStarts, groupIndexes, rowAt, rowCount, type SparseRows } from "../../domain/common/sparse-rows.js";
import { takeFirst } from "../../domain/common/take-first.js";
import type { Vocabulary } from "../../domain/keywords/vocabulary.js";
import { Accumulator } from "../../domain/networks/accumulator.js";
import type { ClusteredGraph } from "../../domain/networks/clustered-graph.js";
import {
  CLUSTER_TERMS,
  type ClusterPapers,
  composeLabel,
  findThemes,
  LABEL_TERMS,
  type Theme,
} from "../../domain/networks/labels.js";
import type { ClusterProfile, NetworkKind, NetworkNode } from "../../domain/networks/network.js";
import type { Corpus } from "./corpus.js";
import type { Incidence } from "./incidence.js";
import type { Entities } from "./ports.js";

const TOP_NAMES = 5;

/** Counts the nodes of one paper in each cluster, and returns their total. */
function countNodes({ start, items }: SparseRows, row: number, clusterByNode: Int32Array, counts: Accumulator): number {
  let total = 0;
  for (let at = start[row]; at < start[row + 1]; at++) {
    const cluster = clusterByNode[items[at]];
    if (cluster < 0) continue;
    counts.add(cluster, 1);
    total++;
  }
  return total;
}

/** For each cluster, the papers that have a node in it, with the share of their nodes that it contains. */
function listClusterPapers(
  { papers, nodesOfPapers }: Incidence,
  clusterByNode: Int32Array,
  clusterCount: number,
): ClusterPapers[] {
  const counts = new Accumulator(clusterCount);
  const sizes = new Int32Array(clusterCount);
  for (let row = 0; row < papers.length; row++) {
    countNodes(nodesOfPapers, row, clusterByNode, counts);
    for (let at = 0; at < counts.size; at++) sizes[counts.keys[at]]++;
    counts.clear();
  }
  const next = computeRowStarts(sizes);
  const all = { papers: new Int32Array(next[clusterCount]), shares: new Float64Array(next[clusterCount]) };
  const members = Array.from(sizes, (_, cluster) => ({
    papers: all.papers.subarray(next[cluster], next[cluster + 1]),
    shares: all.shares.subarray(next[cluster], next[cluster + 1]),
  }));
  for (let row = 0; row < papers.length; row++) {
    const total = countNodes(nodesOfPapers, row, clusterByNode, counts);
    for (let at = 0; at < counts.size; at++) {
      const place = next[counts.keys[at]]++;
      all.papers[place] = papers[row];
      all.shares[place] = counts.sums[counts.keys[at]] / total;
    }
    counts.clear();
  }
  return members;
}

/** Returns a function that lists the most frequent names among the given papers. Ties go to the earlier id. */
function createTopNamesFinder({ names, ofPapers }: Entities): (papers: Int32Array) => string[] {
  const counts = new Accumulator(names.length);
  return (papers) => {
    for (let at = 0; at < papers.length; at++) counts.addRow(ofPapers, papers[at], -1, 1);
    const { keys, sums, size } = counts;
    const top = takeFirst(size, TOP_NAMES, (a, b) => sums[keys[b]] - sums[keys[a]] || keys[a] - keys[b]);
    const chosen = top.map((at) => names[keys[at]]);
    counts.clear();
    return chosen;
  };
}

function summarizeYears(
  dated: readonly { year?: number | null }[],
  chosen: Int32Array,
): Pick<ClusterProfile, `year_${"min" | "max" | "mean"}`> {
  let year_min = Infinity;
  let year_max = -Infinity;
  let sum = 0;
  let count = 0;
  for (let at = 0; at < chosen.length; at++) {
    const { year } = dated[chosen[at]];
    if (typeof year !== "number") continue;
    year_min = Math.min(year_min, year);
    year_max = Math.max(year_max, year);
    sum += year;
    count++;
  }
  if (count === 0) return { year_min: null, year_max: null, year_mean: null };
  return { year_min, year_max, year_mean: Math.round((10 * sum) / count) / 10 };
}

function countStatuses(
  papers: Corpus["papers"],
  chosen: Int32Array,
): Pick<ClusterProfile, `${"seed" | "candidate" | "accepted"}_count`> {
  const counts = { seed_count: 0, candidate_count: 0, accepted_count: 0 };
  for (let at = 0; at < chosen.length; at++) {
    const { is_seed, curation_status } = papers[chosen[at]];
    counts.seed_count += +is_seed;
    counts.candidate_count += +(curation_status === "candidate");
    counts.accepted_count += +(curation_status === "accepted");
  }
  return counts;
}

/**
 * A cluster of terms is named by its most frequent ones, since a term map has already left out the general ones. A
 * phrase says more than a word, so each term counts once for each of its words.
 */
function nameByOwnTerms(nodes: readonly NetworkNode[]): Theme {
  const weights = nodes.map(({ occurrences, label }) => occurrences * label.split(" ").length);
  const top = takeFirst(nodes.length, CLUSTER_TERMS, (a, b) => weights[b] - weights[a]);
  const terms = top.map((at) => nodes[at].label);
  return { label: composeLabel(terms, LABEL_TERMS, new Set()), terms };
}

type ClusteredNetwork = {
  kind: NetworkKind;
  incidence: Incidence;
  graph: ClusteredGraph;
  nodes: readonly NetworkNode[];
};

/**
 * Labels and describes each cluster from its papers. If the nodes are not papers, it uses the papers in which they
 * occur.
 */
export function describeClusters(
  { kind, incidence, graph, nodes }: ClusteredNetwork,
  corpus: Corpus,
  vocabulary: Vocabulary,
): ClusterProfile[] {
  const { clusters } = graph;
  if (!clusters) return [];
  const byCluster = groupIndexes(clusters, new Set(clusters).size);
  const clusterByNode = new Int32Array(incidence.nodeCount).fill(-1);
  for (let at = 0; at < clusters.length; at++) clusterByNode[graph.nodes[at]] = clusters[at];
  const members = listClusterPapers(incidence, clusterByNode, rowCount(byCluster));
  const ownNodes = members.map((_, cluster) => rowAt(byCluster, cluster));
  const listNodes = (own: Int32Array): NetworkNode[] => Array.from(own, (node) => nodes[node]);
  const collectTerms = (own: Int32Array): Set<number> =>
    new Set(own.map((node) => vocabulary.getKeywordTerm(graph.nodes[node]).term));
  const themes =
    kind === "term_cooccurrence"
      ? ownNodes.map((own) => nameByOwnTerms(listNodes(own)))
      : findThemes(members, vocabulary, kind === "keyword_cooccurrence" ? ownNodes.map(collectTerms) : undefined);

  const [topAuthors, topKeywords] = [corpus.authors, corpus.keywords].map(createTopNamesFinder);
  return themes.map(({ label, terms }, cluster) => {
    const own = ownNodes[cluster];
    const { papers, shares } = members[cluster];
    const mostlyInside = papers.filter((_, at) => shares[at] >= 0.5);
    const indexes = mostlyInside.length > 0 ? mostlyInside : papers;
    return {
      cluster: cluster + 1,
      label: label || listNodes(own).reduce((best, node) => (node.strength > best.strength ? node : best)).label,
      size: own.length,
      terms,
      ...(kind === "cocitation" ? summarizeYears(nodes, own) : summarizeYears(corpus.papers, indexes)),
      ...countStatuses(corpus.papers, indexes),
      top_authors: topAuthors(indexes),
      top_keywords: topKeywords(indexes),
    };
  });
}
