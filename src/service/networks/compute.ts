/**
 * Computes the networks of a build from the papers in memory. It reads the library only to explain an empty network.
 */

import { Vocabulary } from "../../domain/keywords/vocabulary.js";
import { type BuildOptions, isFiltered, type NetworkSpec } from "../../domain/networks/build-options.js";
import type { ClusteredGraph, ClusterTask } from "../../domain/networks/clustered-graph.js";
import { totalWeight } from "../../domain/networks/edges.js";
import type { Network, NetworkKind, NetworkNode } from "../../domain/networks/network.js";
import { createMeansFinder } from "../../domain/networks/overlays.js";
import type { Context } from "../pipeline/context.js";
import { computeAssortativity } from "./assortativity.js";
import { describeClusters } from "./clusters.js";
import { type Corpus, selectPapers } from "./corpus.js";
import { describeCoverage } from "./coverage.js";
import { findEmptyReason } from "./empty-reason.js";
import type { Incidence } from "./incidence.js";
import { type NetworkPlan, PAPER_NETWORKS, planNetwork } from "./plan.js";
import type { BuiltNetwork, ClusterQueue, EmptyNetworkReason } from "./ports.js";

export type ComputedNetwork = BuiltNetwork & {
  spec: NetworkSpec;
  emptyReason?: EmptyNetworkReason;
  /** A warning that the network rests on only part of the data. */
  coverage?: string;
};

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
  const { chooseWeight } = await import("../../domain/networks/layout/select-nodes.js");
  for (const [at, { x, y }] of layOut(network, chooseWeight(network)).entries()) {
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
  async *finish<Result>(
    corpus: Corpus,
    use: (network: ComputedNetwork) => Result | Promise<Result>,
  ): AsyncGenerator<Result> {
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
