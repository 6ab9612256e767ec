import { counted } from "../../domain/common/text.js";
import { Vocabulary } from "../../domain/keywords/vocabulary.js";
import { type BuildOptions, isFiltered, type NetworkSpec } from "../../domain/networks/build-options.js";
import { type ClusteredGraph, type ClusterTask, clusterGraph } from "../../domain/networks/clustered-graph.js";
import { totalWeight } from "../../domain/networks/edges.js";
import type { Network, NetworkKind, NetworkNode } from "../../domain/networks/network.js";
import { flagsOf } from "../pipeline/command-line.js";
import type { Context } from "../pipeline/context.js";
import { most } from "../pipeline/flags.js";
import { computeAssortativity } from "./assortativity.js";
import { describeClusters } from "./clusters.js";
import { type Corpus, papersFor } from "./corpus.js";
import { explainEmptyNetwork } from "./empty-networks.js";
import { INCIDENCES, type Incidence } from "./incidence.js";
import type { BuiltNetwork, EmptyNetworkReason } from "./ports.js";

export type Computed = BuiltNetwork & { spec: NetworkSpec; emptiness?: EmptyNetworkReason };

type Plan = { spec: NetworkSpec; incidence: Incidence; task: ClusterTask };

const OF_PAPERS: readonly NetworkKind[] = ["bibliographic_coupling", "citation"];

function planOf(
  spec: NetworkSpec,
  { counting, maxEdges, maxNodes }: BuildOptions,
  corpus: Corpus,
  papers: Int32Array,
): Plan {
  const { kind, minWeight, resolution } = spec;
  const incidence = INCIDENCES[kind](corpus, papers);
  const { lists, nodeCount } = incidence;
  const limits = { maxEdges: most(maxEdges), maxNodes: OF_PAPERS.includes(kind) ? Infinity : most(maxNodes) };
  const rules = { counting, minWeight, ...limits };
  return { spec, incidence, task: { lists, nodeCount, directed: kind === "citation", rules, resolution } };
}

function nodesOf({ identityOf }: Incidence, structure: ClusteredGraph): NetworkNode[] {
  return Array.from(structure.nodes, (node, at) =>
    Object.assign(identityOf(node), {
      community: structure.clusters ? structure.clusters[at] + 1 : undefined,
      occurrences: structure.occurrences[at],
      strength: structure.strengths[at],
      degree_centrality: structure.centralities[at],
    }),
  );
}

async function position(network: Network): Promise<void> {
  const { layOut } = await import("../../domain/networks/layout/layout.js");
  const { weightFor } = await import("../../domain/networks/layout/select-nodes.js");
  for (const [at, { x, y }] of layOut(network, weightFor(network)).entries()) {
    Object.assign(network.nodes[at], { x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 });
  }
}

async function describe(
  { spec, incidence, task }: Plan,
  structure: ClusteredGraph,
  corpus: Corpus,
  vocabulary: Vocabulary,
): Promise<BuiltNetwork> {
  const { name, kind, assortativity: attribute } = spec;
  const { edges, modularity, pruned } = structure;
  const nodes = nodesOf(incidence, structure);
  const profiles = describeClusters({ kind, incidence, structure, nodes }, corpus, vocabulary);
  const clusters = profiles.map(({ cluster, label, size, terms, year_min, year_max }) => ({
    cluster,
    label,
    size,
    terms,
    year_min,
    year_max,
  }));
  const network = { name, kind, directed: task.directed, nodes, edges, clusters, modularity, pruned };
  if (spec.layout) await position(network);
  const assortativity = attribute && computeAssortativity(attribute, network, structure.nodes, incidence, corpus);
  const total_weight = totalWeight(edges);
  return { network, profiles, metrics: { total_weight, ...structure.metrics, assortativity } };
}

/** An option is to blame if the network has links without it; the fix is then the same build less that option. */
async function whyEmpty(
  { spec, incidence, task }: Plan,
  { pruned }: ClusteredGraph,
  { flags }: BuildOptions,
  context: Context,
): Promise<EmptyNetworkReason> {
  const rebuild = (changes: BuildOptions["flags"]): string[] => ["build", ...flagsOf({ ...flags, ...changes })];
  const withoutFile = flags.spec ? { spec: undefined, kind: spec.kind } : {};
  if (pruned) {
    const reason = `No two of the ${counted(task.rules.maxNodes, "node")} that --max-nodes keeps are linked.`;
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
  return context.read(async (library) => {
    if ((await library.buildChecks.unlinked([spec.kind], spec.scope)).length === 0) {
      if (isFiltered(spec)) {
        const reason = `The filters of the networks file leave ${counted(incidence.papers.length, "paper")} and no link.`;
        return { reason, fix: rebuild(withoutFile) };
      }
      if (flags.thesaurus) return { reason: "The thesaurus leaves no link.", fix: rebuild({ thesaurus: undefined }) };
    }
    return explainEmptyNetwork(library, spec.kind, spec.scope);
  });
}

/** The recipe's networks, in the order in which they get done. Call it with the library closed. */
export async function* computeNetworks(
  recipe: BuildOptions,
  corpus: Corpus,
  context: Context,
): AsyncGenerator<Computed> {
  const { host, clusterGraphs: findStructures } = context.ports;
  const { papers, keywords } = corpus;
  const titles = papers.map(({ title }) => title);
  const vocabulary = new Vocabulary({ titles, keywords: keywords.ofPapers, keywordNames: keywords.names });
  const inScope = papersFor({ scope: recipe.scope }, corpus);
  const plans = recipe.networks.map((spec) =>
    planOf(spec, recipe, corpus, spec.scope === recipe.scope && !isFiltered(spec) ? inScope : papersFor(spec, corpus)),
  );
  const progress = { label: "Building networks", done: 0, total: plans.length };
  host.progress(progress);
  for await (const [at, structure] of findStructures(plans.map(({ task }) => task))) {
    const plan = plans[at];
    const emptiness = structure.nodes.length === 0 ? await whyEmpty(plan, structure, recipe, context) : undefined;
    yield { ...(await describe(plan, structure, corpus, vocabulary)), spec: plan.spec, emptiness };
    host.progress({ ...progress, done: ++progress.done });
  }
}
