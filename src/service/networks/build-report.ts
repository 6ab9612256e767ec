/** What `build` reports about each network and about the thesaurus, and its warnings. */

import * as z from "zod";
import { selectRows } from "../../domain/common/sparse-rows.js";
import { formatCount, formatNumber, keywordKey } from "../../domain/common/text.js";
import { resolveReplacements } from "../../domain/keywords/thesaurus.js";
import type { BuildOptions } from "../../domain/networks/build-options.js";
import { isUnnamed, type Network } from "../../domain/networks/network.js";
import type { Context } from "../pipeline/context.js";
import { type Corpus, selectPapers } from "./corpus.js";
import type { BuiltNetwork, NetworkFiles } from "./ports.js";
import { networkKind, pruned } from "./schemas.js";

export const networkReport = z.object({
  name: z.string().describe("Its folder: the kind, unless a networks file named it"),
  kind: networkKind,
  nodes: z.int(),
  edges: z.int(),
  total_weight: z.number(),
  clusters: z.int(),
  modularity: z.number().nullable(),
  pruned,
  graphml: z.string(),
  metrics_json: z.string(),
  clusters_csv: z.string().optional(),
  assortativity: z
    .object({
      attribute: z.string(),
      attribute_assortativity: z.number().nullable(),
      degree_assortativity: z.number().nullable(),
      community_composition: z.record(z.string(), z.record(z.string(), z.number())),
    })
    .optional(),
});
export type NetworkReport = z.output<typeof networkReport>;

export const thesaurusReport = z.object({
  keywords_mapped: z.int().describe("Distinct keywords in scope that the thesaurus names"),
  keywords_total: z.int(),
  aliases_loaded: z.int(),
  applied_at: z.string(),
});

export function describeNetwork({ network, metrics }: BuiltNetwork, files: NetworkFiles): NetworkReport {
  const { name, kind, nodes, edges, clusters, modularity, pruned } = network;
  const { total_weight, assortativity } = metrics;
  const sizes = { nodes: nodes.length, edges: edges.source.length, total_weight, clusters: clusters.length };
  return { name, kind, ...sizes, modularity, pruned, ...files, assortativity };
}

export function describeThesaurus(
  { thesaurus, scope }: BuildOptions,
  corpus: Corpus,
  context: Context,
): z.output<typeof thesaurusReport> | null {
  if (!thesaurus) return null;
  const replacements = resolveReplacements(thesaurus);
  const { names, ofPapers } = corpus.rawKeywords;
  const used = [...new Set(selectRows(ofPapers, selectPapers({ scope }, corpus)).items)];
  return {
    keywords_mapped: used.filter((keyword) => replacements.has(keywordKey(names[keyword]))).length,
    keywords_total: used.length,
    aliases_loaded: new Set(thesaurus.replacements.map(([label]) => keywordKey(label))).size,
    applied_at: context.ports.host.now().toISOString(),
  };
}

function pruningWarning({ name, nodes, edges, pruned }: Network): string | undefined {
  if (!pruned) return undefined;
  const { nodes_total, edges_total, links_per_node } = pruned;
  const hasAllNodes = nodes.length === nodes_total;
  const kept = [
    !hasAllNodes && `the ${formatNumber(nodes.length)} most frequent of ${formatCount(nodes_total, "node")}`,
    links_per_node !== null && `each node's ${formatNumber(links_per_node)} strongest links`,
  ];
  const flags = [!hasAllNodes && "--max-nodes all", links_per_node !== null && "--max-edges all"];
  return (
    `${name} was pruned to ${formatNumber(edges.source.length)} of ${formatCount(edges_total, "link")}, keeping ` +
    `${kept.filter(Boolean).join(" and ")}. ${flags.filter(Boolean).join(" ")} keeps everything.`
  );
}

/** A warning that some cited works are known only by id, with the command that fetches their names. */
export function describeUnnamedWorks({ name, kind, nodes }: Network, context: Context): string | undefined {
  const unnamed = nodes.filter((node) => isUnnamed(kind, node)).length;
  if (unnamed === 0) return undefined;
  return (
    `${name}: ${formatNumber(unnamed)} of ${formatCount(nodes.length, "cited work")} are known only by id. ` +
    `${context.commandLine("seed", "--resolve")} names the most cited (--cited says how many); then build again.`
  );
}

export const listBuildWarnings = (network: Network, context: Context): string[] =>
  [pruningWarning(network), describeUnnamedWorks(network, context)].filter((warning) => warning !== undefined);
