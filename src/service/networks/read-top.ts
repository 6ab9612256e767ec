import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { NETWORK_KINDS, type NetworkKind } from "../../domain/networks/network.js";
import { type Overview, SAVED_RANKING_LENGTH, summarizeNetwork } from "../../domain/networks/overview.js";
import { defineListing, READS } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, limit, limitToNumber, toggle } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import { type CurrentNetworks, explainIfEmpty, readCurrentNetworks } from "./current.js";
import { describeMaturity, emptyNetworkReason, maturity, networkKind, rankedNode } from "./schemas.js";

/** Reads the saved overviews, or makes them from the whole networks if `depth` is more than a build saves. */
async function readOverviews(
  context: Context,
  kinds: NetworkKind[],
  depth: number,
): Promise<CurrentNetworks<"overview">> {
  if (depth <= SAVED_RANKING_LENGTH) return readCurrentNetworks(context, kinds, "overview");
  const whole = await readCurrentNetworks(context, kinds, "network");
  return { ...whole, parts: whole.parts.map((network) => summarizeNetwork(network, depth)) };
}

const description = "How many nodes and pairs";

export default defineListing({
  name: "read top",
  summary: "Show the most central nodes, and the works most often cited together",
  details: "Uses the last build if it is current, else computes in memory with that build's options.",
  examples: ["b2g read top", "b2g read top --kind author_collab -n 20", "b2g read top --per-cluster -n 3"],
  input: z.object({
    top: limit(description, -(2 ** 31))
      .default(10)
      .meta({ description, value: "N|all", alias: "-n" }),
    kind: choice(NETWORK_KINDS, "The network to rank").default("bibliographic_coupling"),
    per_cluster: toggle("The top of each cluster, cluster after cluster"),
  }),
  output: z.object({
    kind: networkKind,
    top: z.union([z.int(), z.literal("all")]),
    central: z.array(rankedNode).describe("By degree centrality, then strength"),
    clusters: z
      .array(z.object({ cluster: z.int(), label: z.string(), size: z.int() }))
      .optional()
      .describe("With --per-cluster"),
    total_nodes: z.int(),
    ...truncation,
    cocitation: z.array(
      z.object({
        source: z.string(),
        source_title: z.string(),
        target: z.string(),
        target_title: z.string(),
        weight: z.number(),
      }),
    ),
    maturity,
    ...emptyNetworkReason,
  }),
  effects: READS,
  listing: { lists: ["central", "cocitation"], offset: "within" },

  async run({ top, kind, per_cluster }, context) {
    const count = limitToNumber(top);
    if (count < 1) throw dataError(`--top cannot be ${top}: it must be at least 1.`, { fix: ["read", "top"] });
    const current = await readOverviews(context, distinct<NetworkKind>([kind, "cocitation"]), count);
    const [ranked, cocited = ranked]: Overview[] = current.parts;
    const isGrouped = per_cluster && ranked.clusters.length > 0;
    if (per_cluster && !isGrouped && ranked.nodes > 0) context.warn(`${kind} was built without clusters.`);
    const central = (isGrouped ? ranked.clusters : [ranked]).flatMap((group) => group.central.slice(0, count));
    const why = explainIfEmpty(current, kind, context);
    if (why.reason && kind !== "cocitation") context.warn(`${kind} is empty. ${why.reason} Try: ${why.fix_command}`);
    return {
      kind,
      top,
      central,
      clusters: per_cluster ? ranked.clusters.map(({ cluster, label, size }) => ({ cluster, label, size })) : undefined,
      total_nodes: ranked.nodes,
      ...truncatedIf(central.length < ranked.nodes, "--top"),
      cocitation: cocited.pairs.slice(0, count),
      maturity: await context.read((library) => describeMaturity(library, current.scope, current.empty.keys())),
      ...explainIfEmpty(current, "cocitation", context),
    };
  },
});
