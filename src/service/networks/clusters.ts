import { groupBy, sumBy } from "../../domain/common/collections.js";
import { takeFirst } from "../../domain/common/take-first.js";
import type { Vocabulary } from "../../domain/keywords/vocabulary.js";
import { Accumulator } from "../../domain/networks/accumulator.js";
import type { ClusteredGraph } from "../../domain/networks/clustered-graph.js";
import { composeLabel, findThemes, type Theme } from "../../domain/networks/labels.js";
import type { ClusterProfile, NetworkKind, NetworkNode } from "../../domain/networks/network.js";
import type { ClusterPaper } from "../../domain/networks/term-scores.js";
import type { Corpus } from "./corpus.js";
import type { Incidence } from "./incidence.js";
import type { Entities } from "./ports.js";

const TOP_NAMES = 5;
const TOP_TERMS = 8;
const LABEL_TERMS = 3;

/** For each cluster, the papers that have a node in it, with the share of their nodes that it contains. */
function listClusterPapers(
  { papers, nodesOfPapers, nodeCount }: Incidence,
  nodes: Int32Array,
  clusters: Int32Array,
): ClusterPaper[][] {
  const clusterByNode = new Int32Array(nodeCount).fill(-1);
  for (let at = 0; at < nodes.length; at++) clusterByNode[nodes[at]] = clusters[at];
  const members = Array.from({ length: new Set(clusters).size }, (): ClusterPaper[] => []);
  const counts = new Int32Array(members.length);
  for (const [at, paper] of papers.entries()) {
    const seen: number[] = [];
    let total = 0;
    for (let item = nodesOfPapers.start[at]; item < nodesOfPapers.start[at + 1]; item++) {
      const cluster = clusterByNode[nodesOfPapers.items[item]];
      if (cluster < 0) continue;
      if (counts[cluster]++ === 0) seen.push(cluster);
      total++;
    }
    for (const cluster of seen) {
      members[cluster].push({ paper, share: counts[cluster] / total });
      counts[cluster] = 0;
    }
  }
  return members;
}

/** Returns a function that lists the most frequent names among the given papers. Ties go to the earlier id. */
function createTopNamesFinder({ names, ofPapers }: Entities): (papers: readonly number[]) => string[] {
  const counts = new Accumulator(names.length);
  return (papers) => {
    for (const paper of papers) counts.addRow(ofPapers, paper, -1, 1);
    const { keys, sums, size } = counts;
    const top = takeFirst(size, TOP_NAMES, (a, b) => sums[keys[b]] - sums[keys[a]] || keys[a] - keys[b]);
    const chosen = top.map((at) => names[keys[at]]);
    for (let at = 0; at < size; at++) counts.take(keys[at]);
    counts.size = 0;
    return chosen;
  };
}

function summarizeYears(
  dated: readonly { year?: number | null }[],
): Pick<ClusterProfile, `year_${"min" | "max" | "mean"}`> {
  const years = dated.map(({ year }) => year).filter((year) => typeof year === "number");
  if (years.length === 0) return { year_min: null, year_max: null, year_mean: null };
  return {
    year_min: years.reduce((a, b) => Math.min(a, b)),
    year_max: years.reduce((a, b) => Math.max(a, b)),
    year_mean: Math.round((10 * sumBy(years, (year) => year)) / years.length) / 10,
  };
}

/**
 * A cluster of terms is named by its most frequent ones, since a term map has already left out the general ones. A
 * phrase says more than a word, so each term counts once for each of its words.
 */
function nameByOwnTerms(nodes: readonly NetworkNode[]): Theme {
  const weights = nodes.map(({ occurrences, label }) => occurrences * label.split(" ").length);
  const top = takeFirst(nodes.length, TOP_TERMS, (a, b) => weights[b] - weights[a]);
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
  const members = listClusterPapers(incidence, graph.nodes, clusters);
  const byCluster = groupBy(nodes.keys(), (node) => clusters[node]);
  const ownNodes = members.map((_, cluster) => byCluster.get(cluster) ?? []);
  const collectTerms = (own: number[]): Set<number> =>
    new Set(own.map((node) => vocabulary.getKeywordTerm(graph.nodes[node]).term));
  const themes =
    kind === "term_cooccurrence"
      ? ownNodes.map((own) => nameByOwnTerms(own.map((node) => nodes[node])))
      : findThemes(members, vocabulary, kind === "keyword_cooccurrence" ? ownNodes.map(collectTerms) : undefined);

  const [topAuthors, topKeywords] = [corpus.authors, corpus.keywords].map(createTopNamesFinder);
  return themes.map(({ label, terms }, cluster) => {
    const own = ownNodes[cluster].map((node) => nodes[node]);
    const mostlyInside = members[cluster].filter(({ share }) => share >= 0.5);
    const indexes = (mostlyInside.length > 0 ? mostlyInside : members[cluster]).map(({ paper }) => paper);
    const papers = indexes.map((index) => corpus.papers[index]);
    return {
      cluster: cluster + 1,
      label: label || own.reduce((best, node) => (node.strength > best.strength ? node : best)).label,
      size: own.length,
      terms,
      ...summarizeYears(kind === "cocitation" ? own : papers),
      seed_count: papers.filter(({ is_seed }) => is_seed).length,
      candidate_count: papers.filter(({ curation_status }) => curation_status === "candidate").length,
      accepted_count: papers.filter(({ curation_status }) => curation_status === "accepted").length,
      top_authors: topAuthors(indexes),
      top_keywords: topKeywords(indexes),
    };
  });
}
