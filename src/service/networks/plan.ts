// Turns the options of one network, and the papers that it is built from, into a task for `clusterGraph`.
import type { BuildOptions, NetworkSpec } from "../../domain/networks/build-options.js";
import type { ClusterTask } from "../../domain/networks/clustered-graph.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import { limitToNumber } from "../pipeline/flags.js";
import type { Corpus } from "./corpus.js";
import { dropRareNodes, INCIDENCE_BUILDERS, type Incidence } from "./incidence.js";

export type NetworkPlan = { spec: NetworkSpec; incidence: Incidence; task: ClusterTask };

/** The networks whose nodes are the library's papers. `--max-nodes` and `--min-occurrences` do not apply to them. */
export const PAPER_NETWORKS: readonly NetworkKind[] = ["bibliographic_coupling", "citation"];

export function planNetwork(spec: NetworkSpec, options: BuildOptions, corpus: Corpus, papers: Int32Array): NetworkPlan {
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
