import { formatCount } from "../../domain/common/text.js";
import { type BuildOptions, isFiltered, MIN_TERM_PAPERS } from "../../domain/networks/build-options.js";
import { type ClusteredGraph, clusterGraph } from "../../domain/networks/clustered-graph.js";
import { toFlags } from "../pipeline/command-line.js";
import type { Context } from "../pipeline/context.js";
import { explainEmptyNetwork } from "./empty-networks.js";
import { type NetworkPlan, PAPER_NETWORKS } from "./plan.js";
import type { EmptyNetworkReason } from "./ports.js";

/**
 * Explains why a network has no links. If it would have links without one of the options, that option is the reason,
 * and the fix is the same build without it.
 */
export async function findEmptyReason(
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
