// The maps of the report: the networks of a build with the same choices, cut to what fits in a journal's column.

import type { AnalysisData, Field } from "../../domain/analyses/data.js";
import { type BuildOptions, DEFAULT_LIMITS, defaultSpec } from "../../domain/networks/build-options.js";
import { selectEdges } from "../../domain/networks/layout/links.js";
import { chooseWeight, sortHeaviestFirst } from "../../domain/networks/layout/select-nodes.js";
import { isUnnamed, type Network, type NetworkKind } from "../../domain/networks/network.js";
import { computeNetworks } from "../networks/compute.js";
import type { Corpus } from "../networks/corpus.js";
import type { Context } from "../pipeline/context.js";
import type { Choices } from "./load.js";
import type { ReportMap } from "./ports.js";
import { countPapersWith, explainMissingField, type StatedChoices } from "./run-analysis.js";

/**
 * The networks that the report maps, each with the field that it is made from, and as many nodes as can be labelled
 * at the width of a column. That is fewer where the names are long.
 */
const MAPS: [NetworkKind, Field, mostNodes: number][] = [
  ["keyword_cooccurrence", "keywords", 30],
  ["cocitation", "references", 40],
  ["bibliographic_coupling", "references", 40],
  ["author_collab", "authors", 35],
  ["institution_collab", "institutions", 25],
  ["country_collab", "countries", 35],
];

export const createMapOptions = (choices: Choices): BuildOptions => ({
  ...choices,
  ...DEFAULT_LIMITS,
  networks: MAPS.map(([kind]) => defaultSpec(kind, choices.scope)),
  counting: "full",
  flags: {},
});

/** Describes each map as it is if its network has no links. */
export const describeMaps = (
  { keywords, minOccurrences }: BuildOptions,
  data: AnalysisData,
  stated: StatedChoices,
): ReportMap[] =>
  MAPS.map(([kind, field]) => {
    const parameters = {
      ...stated,
      ...(field === "keywords" && { keywords }),
      ...(kind !== "bibliographic_coupling" && { min_occurrences: minOccurrences ?? 1 }),
    };
    const having = countPapersWith(data, field);
    const advice =
      (parameters.min_occurrences ?? 1) > 1
        ? "Lower --min-occurrences, or add more papers."
        : "Add more papers, as b2g chain does.";
    const reason =
      having === 0 ? explainMissingField(field, parameters) : `These papers give this network no link. ${advice}`;
    return {
      kind,
      parameters,
      coverage: { papers: data.papers.length, [`with_${field}`]: having },
      notes: [],
      nodeCount: 0,
      reason,
    };
  });

/** The heaviest nodes that have a name, with the links among them. Their clusters are those of the whole network. */
function selectHeaviest(network: Network): Pick<ReportMap, "network" | "notes" | "reason"> {
  const { kind, nodes, edges } = network;
  const mostNodes = MAPS.find(([each]) => each === kind)?.[2];
  const ranked = sortHeaviestFirst(nodes, chooseWeight(network));
  const isNamed = (node: number): boolean => !isUnnamed(kind, nodes[node]);
  const kept = ranked
    .filter(isNamed)
    .slice(0, mostNodes)
    .sort((a, b) => a - b);
  const unnamed = ranked.slice(0, mostNodes).filter((node) => !isNamed(node)).length;
  const advice = "known only by an OpenAlex id. b2g seed --resolve names them.";
  if (kept.length < 2) return { notes: [], reason: `The cited works are ${advice}` };
  return {
    network: { ...network, nodes: kept.map((node) => nodes[node]), edges: selectEdges(edges, kept, nodes.length) },
    notes: unnamed > 0 ? [`The map leaves out ${unnamed} of the most cited works, which are ${advice}`] : [],
    reason: undefined,
  };
}

export async function computeMaps(
  maps: readonly ReportMap[],
  options: BuildOptions,
  corpus: Corpus,
  context: Context,
): Promise<ReportMap[]> {
  const computed = new Map(maps.map((map) => [map.kind, map]));
  for await (const { network } of computeNetworks(options, corpus, context)) {
    const map = computed.get(network.kind);
    if (!map || network.nodes.length === 0) continue;
    const nodeCount = network.pruned?.nodes_total ?? network.nodes.length;
    computed.set(network.kind, { ...map, ...selectHeaviest(network), nodeCount });
  }
  return [...computed.values()];
}
