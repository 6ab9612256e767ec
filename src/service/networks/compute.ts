/**
 * Computes the networks of a build from the papers in memory. It reads the library only to explain an empty network.
 */

import { formatCount } from "../../domain/common/text.js";
import { Vocabulary } from "../../domain/keywords/vocabulary.js";
import {
  type BuildOptions,
  isFiltered,
  MIN_TERM_PAPERS,
  type NetworkSpec,
} from "../../domain/networks/build-options.js";
import { type ClusteredGraph, type ClusterTask, clusterGraph } from "../../domain/networks/clustered-graph.js";
import { totalWeight } from "../../domain/networks/edges.js";
import type { Network, NetworkKind, NetworkNode } from "../../domain/networks/network.js";
import { createMeansFinder } from "../../domain/networks/overlays.js";
import { toFlags } from "../pipeline/command-line.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import { computeAssortativity } from "./assortativity.js";
import { describeClusters } from "./clusters.js";
import { type Corpus, selectPapers } from "./corpus.js";
import { describeCoverage } from "./coverage.js";
import { explainEmptyNetwork } from "./empty-networks.js";
import { dropRareNodes, INCIDENCE_BUILDERS, type Incidence } from "./incidence.js";
import type { BuiltNetwork, ClusterQueue, EmptyNetworkReason } from "./ports.js";

export type ComputedNetwork = BuiltNetwork & {
  spec: NetworkSpec;
  emptyReason?: EmptyNetworkReason;
  /** A warning that the network rests on only part of the data. */
  coverage?: string;
};

type NetworkPlan = { spec: NetworkSpec; incidence: Incidence; task: ClusterTask };

/** The networks whose nodes are the library's papers. `--max-nodes` and `--min-occurrences` do not apply to them. */
const PAPER_NETWORKS: readonly NetworkKind[] = ["bibliographic_coupling", "citation"];

function planNetwork(spec: NetworkSpec, options: BuildOptions, corpus: Corpus, papers: Int32Array): NetworkPlan {
  const { kind, minWeight, resolution } = spec;
  const { counting, maxEdges, maxNodes, minOccurrences = 1 } = options;
  const whole = INCIDENCE_BUILDERS[kind](corpus, papers, options);
  const incidence = PAPER_NETWORKS.includes(kind) ? whole : dropRareNodes(whole, minOccurrences);
  const { rows, groupCount, entities, nodeCount, directed = false } = incidence;
  const limits = {
    maxEdges: limitToNumber(maxEdges),
    maxNodes: PAPER_NETWORKS.includes(kind) ? Infinity : limitToNumber(maxNodes),
  };
  const rules = { counting, minWeight, ...limits };
  return { spec, incidence, task: { rows, groupCount, entities, nodeCount, directed, rules, resolution } };
}

function describeNodes(kind: NetworkKind, incidence: Incidence, graph: ClusteredGraph, corpus: Corpus): NetworkNode[] {
  const { describeNode, papers, nodesOfPapers, nodeCount } = incidence;
  const areWorks = PAPER_NETWORKS.includes(kind) || kind === "cocitation";
  const findMeans = areWorks
    ? undefined
    : createMeansFinder(
        Array.from(papers, (paper) => corpus.papers[paper]),
        nodesOfPapers,
        nodeCount,
      );
  const nodes: NetworkNode[] = [];
  for (let at = 0; at < graph.nodes.length; at++) {
    const node = describeNode(graph.nodes[at]) as NetworkNode;
    if (findMeans) Object.assign(node, findMeans(graph.nodes[at]));
    node.community = graph.clusters ? graph.clusters[at] + 1 : undefined;
    node.occurrences = graph.occurrences[at];
    node.strength = graph.strengths[at];
    node.degree_centrality = graph.centralities[at];
    nodes.push(node);
  }
  return nodes;
}

/** Adds `x` and `y` to every node. The layout code is loaded only when a networks file asks for it. */
async function addPositions(network: Network): Promise<void> {
  const { layOut } = await import("../../domain/networks/layout/layout.js");
  const { chooseWeight: weightFor } = await import("../../domain/networks/layout/select-nodes.js");
  for (const [at, { x, y }] of layOut(network, weightFor(network)).entries()) {
    Object.assign(network.nodes[at], { x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 });
  }
}

/** Turns a graph of numbers into a network with node metadata, cluster labels and metrics. */
async function assembleNetwork(
  { spec, incidence, task }: NetworkPlan,
  graph: ClusteredGraph,
  corpus: Corpus,
  vocabulary: Vocabulary,
): Promise<BuiltNetwork> {
  const { name, kind, assortativity: attribute } = spec;
  const { edges, modularity, pruned } = graph;
  const nodes = describeNodes(kind, incidence, graph, corpus);
  const profiles = describeClusters({ kind, incidence, graph, nodes }, corpus, vocabulary);
  const clusters = profiles.map(({ cluster, label, size, terms, year_min, year_max }) => ({
    cluster,
    label,
    size,
    terms,
    year_min,
    year_max,
  }));
  const network = { name, kind, directed: task.directed, nodes, edges, clusters, modularity, pruned };
  if (spec.layout) await addPositions(network);
  const assortativity = attribute && computeAssortativity(attribute, network, graph.nodes, incidence, corpus);
  const total_weight = totalWeight(edges);
  return { network, profiles, metrics: { total_weight, ...graph.metrics, assortativity } };
}

/**
 * Explains why a network has no links. If it would have links without one of the options, that option is the reason,
 * and the fix is the same build without it.
 */
async function findEmptyReason(
  { spec, incidence, task }: NetworkPlan,
  { pruned }: ClusteredGraph,
  { flags, minOccurrences = MIN_TERM_PAPERS }: BuildOptions,
  context: Context,
): Promise<EmptyNetworkReason> {
  const rebuild = (changes: BuildOptions["flags"]): string[] => ["build", ...toFlags({ ...flags, ...changes })];
  const withoutFile = flags.spec ? { spec: undefined, kind: spec.kind } : {};
  if (pruned) {
    const reason = `No two of the ${formatCount(task.rules.maxNodes, "node")} that --max-nodes keeps are linked.`;
    return { reason, fix: rebuild({ max_nodes: "all" }) };
  }
  if (spec.minWeight > 0) {
    const rules = { ...task.rules, minWeight: 0, maxNodes: Infinity, maxEdges: 0 };
    const heaviest = clusterGraph({ ...task, rules, resolution: null }).edges.weight.reduce(
      (a, b) => Math.max(a, b),
      0,
    );
    const reason = `No link reaches the minimum weight of ${spec.minWeight}: the heaviest weighs ${heaviest}.`;
    if (heaviest > 0) return { reason, fix: rebuild({ ...withoutFile, min_weight: undefined }) };
  }
  if (spec.kind === "term_cooccurrence" && incidence.papers.length > 1 && minOccurrences > 2) {
    const reason = `No two terms that at least ${minOccurrences} papers have are linked.`;
    return { reason, fix: rebuild({ min_occurrences: 2 }) };
  }
  return context.read(async (library) => {
    if ((await library.buildChecks.findEmptyKinds([spec.kind], spec.scope)).length === 0) {
      if (isFiltered(spec)) {
        const reason = `The filters of the networks file leave ${formatCount(incidence.papers.length, "paper")} and no link.`;
        return { reason, fix: rebuild(withoutFile) };
      }
      if (flags.where) {
        const reason = `--where leaves ${formatCount(incidence.papers.length, "paper")} and no link.`;
        return { reason, fix: rebuild({ where: undefined }) };
      }
      if (flags.min_occurrences && !PAPER_NETWORKS.includes(spec.kind)) {
        const reason = `No two nodes with at least ${flags.min_occurrences} papers are linked.`;
        return { reason, fix: rebuild({ min_occurrences: undefined }) };
      }
      if (flags.keywords && spec.kind === "keyword_cooccurrence") {
        const reason = `With --keywords ${flags.keywords}, no paper has two keywords.`;
        return { reason, fix: rebuild({ keywords: undefined }) };
      }
      if (flags.thesaurus) return { reason: "The thesaurus leaves no link.", fix: rebuild({ thesaurus: undefined }) };
    }
    return explainEmptyNetwork(library, spec.kind, spec.scope);
  });
}

/** The networks of one build. Each starts to be clustered as soon as its data is loaded. */
export class NetworkComputation {
  private readonly plans = new Map<number, NetworkPlan>();
  private inScope: Int32Array | undefined;

  constructor(
    private readonly options: BuildOptions,
    private readonly queue: ClusterQueue,
    private readonly context: Context,
  ) {}

  /** Starts the networks whose kinds are ready, unless they have started already. */
  start(corpus: Corpus, isReady: (kind: NetworkKind) => boolean): void {
    const { options, plans } = this;
    const tasks = new Map<number, ClusterTask>();
    for (const [at, spec] of options.networks.entries()) {
      if (plans.has(at) || !isReady(spec.kind)) continue;
      this.inScope ??= selectPapers({ scope: options.scope }, corpus);
      const papers = spec.scope === options.scope && !isFiltered(spec) ? this.inScope : selectPapers(spec, corpus);
      const plan = planNetwork(spec, options, corpus, papers);
      plans.set(at, plan);
      tasks.set(at, plan.task);
    }
    this.queue.add(tasks);
  }

  /**
   * Yields what `use` makes of each network, in the order in which they finish. A network's memory is then free before the
   * next is assembled. Call it while the library is closed.
   */
  async *finish<Result>(corpus: Corpus, use: (network: ComputedNetwork) => Result): AsyncGenerator<Result> {
    const { options, plans, context } = this;
    const { host } = context.ports;
    this.start(corpus, () => true);
    const { papers, keywords } = corpus;
    const titles = papers.map(({ title }) => title);
    const vocabulary = new Vocabulary({ titles, keywords: keywords.ofPapers, keywordNames: keywords.names });
    const progress = { label: "Building networks", done: 0, total: plans.size };
    host.progress(progress);
    async function assemble(at: number, graph: ClusteredGraph): Promise<Result> {
      const plan = plans.get(at) as NetworkPlan;
      plans.delete(at);
      const emptyReason = graph.nodes.length === 0 ? await findEmptyReason(plan, graph, options, context) : undefined;
      const coverage = emptyReason ? undefined : describeCoverage(plan.spec, plan.incidence.papers, corpus, context);
      return use({
        ...(await assembleNetwork(plan, graph, corpus, vocabulary)),
        spec: plan.spec,
        emptyReason,
        coverage,
      });
    }
    for await (const [at, graph] of this.queue.results()) {
      yield await assemble(at, graph);
      host.progress({ ...progress, done: ++progress.done });
    }
  }
}

/** Yields the networks of a corpus that is already loaded, in the order in which they finish. */
export async function* computeNetworks(
  options: BuildOptions,
  corpus: Corpus,
  context: Context,
): AsyncGenerator<ComputedNetwork> {
  const queue = await context.ports.openClusterQueue();
  try {
    yield* new NetworkComputation(options, queue, context).finish(corpus, (network) => network);
  } finally {
    await queue.close();
  }
}
