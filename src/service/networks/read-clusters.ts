import * as z from "zod";
import { NETWORK_KINDS } from "../../domain/networks/network.js";
import { defineListing, READS } from "../pipeline/command.js";
import { choice, integer } from "../pipeline/flags.js";
import { explainNoClusters, readCurrentNetworks } from "./current.js";
import { emptyNetworkReason, networkKind, pruned, rankedNode } from "./schemas.js";

export default defineListing({
  name: "read clusters",
  summary: "Show a network's clusters as themes",
  details:
    "A label is made of the title phrases and keywords that set the cluster apart. Read a few of its abstracts before you name a theme.",
  examples: ["b2g read clusters", "b2g read clusters --kind keyword_cooccurrence"],
  input: z.object({
    kind: choice(NETWORK_KINDS, "The network").default("bibliographic_coupling"),
    top: integer("How many nodes to show for each cluster", 0, 5).default(5),
  }),
  output: z.object({
    kind: networkKind,
    modularity: z.number().nullable(),
    pruned,
    clusters: z.array(
      z.object({
        cluster: z.int().describe("From 1, largest first"),
        label: z.string(),
        size: z.int(),
        year_min: z.int().nullable(),
        year_max: z.int().nullable(),
        terms: z.array(z.string()).describe("Most distinctive first"),
        top: z
          .array(
            rankedNode.extend({
              cite_key: z.string().optional().describe("For a paper of the library, its key in the BibTeX export"),
              doi: z.string().optional(),
            }),
          )
          .describe("Those that stand for it: papers by their coupling within it, other nodes by occurrences"),
      }),
    ),
    ...emptyNetworkReason,
  }),
  effects: READS,
  listing: { lists: ["clusters"], offset: "within" },

  async run({ kind, top }, context) {
    const current = await readCurrentNetworks(context, [kind], "overview");
    const [{ modularity, pruned, clusters }] = current.parts;
    const ids = clusters.flatMap((cluster) => cluster.top.slice(0, top).map(({ id }) => id));
    const citations = await context.read(async ({ papers }) => {
      const keys = await papers.citationKeys(ids);
      const found = await papers.list(["doi"], { ids });
      return new Map(found.map(({ id, doi }) => [id, { cite_key: keys.get(id), ...(doi && { doi }) }]));
    });
    return {
      kind,
      modularity,
      pruned,
      clusters: clusters.map(({ central, ...cluster }) => ({
        ...cluster,
        top: cluster.top.slice(0, top).map((node) => ({ ...node, ...citations.get(node.id) })),
      })),
      ...(clusters.length === 0 && explainNoClusters(current, kind, context)),
    };
  },
});
