import * as z from "zod";
import { ROLES } from "../../domain/networks/reading-order.js";
import { defineListing, READS } from "../pipeline/command.js";
import { integer, limit, limitToNumber } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import { explainNoClusters, readCurrentNetworks } from "./current.js";
import { checkCluster, computeReadingList } from "./reading.js";
import { emptyNetworkReason } from "./schemas.js";

export default defineListing({
  name: "read order",
  summary: "Suggest which papers to read first",
  details:
    "Takes turns among the coupling clusters in proportion to their size. A paper comes before those that cite it. Retracted papers are left out.",
  examples: ["b2g read order", "b2g read order --cluster 2 --limit 10"],
  input: z.object({
    limit: limit("How many papers").default(20),
    cluster: integer("Only papers of this coupling cluster", 1).optional(),
  }),
  output: z.object({
    reading: z.array(
      z.object({
        position: z.int(),
        id: z.string(),
        title: z.string().nullable(),
        year: z.int().nullable(),
        cluster: z.int(),
        role: z.enum(ROLES),
        why: z.string().describe("The counts behind the role"),
      }),
    ),
    clusters: z.array(z.object({ cluster: z.int(), label: z.string() })).describe("Those on the list"),
    count: z.int().describe("How many papers there are to choose from"),
    ...truncation,
    ...emptyNetworkReason,
  }),
  effects: READS,
  listing: { lists: ["reading"], offset: "within" },

  async run({ limit, cluster }, context) {
    const current = await readCurrentNetworks(context, ["bibliographic_coupling"], "network");
    const [coupling] = current.parts;
    checkCluster(cluster, coupling.clusters.length);
    const reading = await computeReadingList(context, coupling, limitToNumber(limit), cluster);
    const listed = new Set(reading.map((entry) => entry.cluster));
    const count = coupling.nodes.filter(
      (node) => node.community && node.community === (cluster ?? node.community) && !node.is_retracted,
    ).length;
    return {
      reading,
      clusters: coupling.clusters
        .filter((each) => listed.has(each.cluster))
        .map(({ cluster, label }) => ({ cluster, label })),
      count,
      ...truncatedIf(reading.length < count),
      ...(coupling.clusters.length === 0 && explainNoClusters(current, coupling.kind, context)),
    };
  },
});
