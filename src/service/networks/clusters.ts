import { groupBy, sumOf } from "../../domain/common/collections.js";
import { takeFirst } from "../../domain/common/take-first.js";
import type { Vocabulary } from "../../domain/keywords/vocabulary.js";
import { Accumulator } from "../../domain/networks/accumulator.js";
import type { ClusteredGraph } from "../../domain/networks/clustered-graph.js";
import { findThemes } from "../../domain/networks/labels.js";
import type { ClusterProfile, NetworkKind, NetworkNode } from "../../domain/networks/network.js";
import type { TermHolder } from "../../domain/networks/term-scores.js";
import type { Corpus } from "./corpus.js";
import type { Incidence } from "./incidence.js";
import type { Entities } from "./ports.js";

const TOP_NAMES = 5;

/** For each cluster, the papers that have a node in it. */
function membersOf(
  { papers, nodesOfPapers, nodeCount }: Incidence,
  nodes: Int32Array,
  clusters: Int32Array,
): TermHolder[][] {
  const clusterOf = new Int32Array(nodeCount).fill(-1);
  for (let at = 0; at < nodes.length; at++) clusterOf[nodes[at]] = clusters[at];
  const members = Array.from({ length: new Set(clusters).size }, (): TermHolder[] => []);
  const counts = new Int32Array(members.length);
  for (const [at, paper] of papers.entries()) {
    const met: number[] = [];
    let total = 0;
    for (let item = nodesOfPapers.start[at]; item < nodesOfPapers.start[at + 1]; item++) {
      const cluster = clusterOf[nodesOfPapers.items[item]];
      if (cluster < 0) continue;
      if (counts[cluster]++ === 0) met.push(cluster);
      total++;
    }
    for (const cluster of met) {
      members[cluster].push({ paper, share: counts[cluster] / total });
      counts[cluster] = 0;
    }
  }
  return members;
}

/** Gives the names that most of some papers have; among equals, in id order. */
function topNamesIn({ names, ofPapers }: Entities): (papers: readonly number[]) => string[] {
  const counts = new Accumulator(names.length);
  return (papers) => {
    for (const paper of papers) counts.addList(ofPapers, paper, -1, 1);
    const { keys, sums, size } = counts;
    const top = takeFirst(size, TOP_NAMES, (a, b) => sums[keys[b]] - sums[keys[a]] || keys[a] - keys[b]);
    const chosen = top.map((at) => names[keys[at]]);
    for (let at = 0; at < size; at++) counts.take(keys[at]);
    counts.size = 0;
    return chosen;
  };
}

function yearsOf(dated: readonly { year?: number | null }[]): Pick<ClusterProfile, `year_${"min" | "max" | "mean"}`> {
  const years = dated.map(({ year }) => year).filter((year) => typeof year === "number");
  if (years.length === 0) return { year_min: null, year_max: null, year_mean: null };
  return {
    year_min: years.reduce((a, b) => Math.min(a, b)),
    year_max: years.reduce((a, b) => Math.max(a, b)),
    year_mean: Math.round((10 * sumOf(years, (year) => year)) / years.length) / 10,
  };
}

type Clustered = { kind: NetworkKind; incidence: Incidence; structure: ClusteredGraph; nodes: readonly NetworkNode[] };

/** Names and describes each cluster by its papers: for other nodes, by the papers that mention them. */
export function describeClusters(
  { kind, incidence, structure, nodes }: Clustered,
  corpus: Corpus,
  vocabulary: Vocabulary,
): ClusterProfile[] {
  const { clusters } = structure;
  if (!clusters) return [];
  const members = membersOf(incidence, structure.nodes, clusters);
  const byCluster = groupBy(nodes.keys(), (node) => clusters[node]);
  const ownNodes = members.map((_, cluster) => byCluster.get(cluster) ?? []);
  const termsOf = (own: number[]): Set<number> =>
    new Set(own.map((node) => vocabulary.ofKeyword(structure.nodes[node]).term));
  const themes = findThemes(members, vocabulary, kind === "keyword_cooccurrence" ? ownNodes.map(termsOf) : undefined);

  const [topAuthors, topKeywords] = [corpus.authors, corpus.keywords].map(topNamesIn);
  return themes.map(({ label, terms }, cluster) => {
    const own = ownNodes[cluster].map((node) => nodes[node]);
    const mostly = members[cluster].filter(({ share }) => share >= 0.5);
    const places = (mostly.length > 0 ? mostly : members[cluster]).map(({ paper }) => paper);
    const papers = places.map((place) => corpus.papers[place]);
    return {
      cluster: cluster + 1,
      label: label || own.reduce((best, node) => (node.strength > best.strength ? node : best)).label,
      size: own.length,
      terms,
      ...yearsOf(kind === "cocitation" ? own : papers),
      seed_count: papers.filter(({ is_seed }) => is_seed).length,
      candidate_count: papers.filter(({ curation_status }) => curation_status === "candidate").length,
      accepted_count: papers.filter(({ curation_status }) => curation_status === "accepted").length,
      top_authors: topAuthors(places),
      top_keywords: topKeywords(places),
    };
  });
}
