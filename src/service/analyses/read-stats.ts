import * as z from "zod";
import { countPapersByCluster } from "../networks/cluster-counts.js";
import { GROUPINGS } from "../papers/ports.js";
import { defineQuery, READS } from "../pipeline/command.js";
import { choice, limit, limitToNumber } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";

const GROUPS_BY = [...GROUPINGS, "cluster"] as const;

export default defineQuery({
  name: "read stats",
  summary: "Count papers by status, year, venue, author and more",
  details:
    "A paper counts once for each of its authors, institutions, countries, keywords and sources. The key null holds papers without a value.",
  examples: ["b2g read stats --group-by year", "b2g read stats --group-by author --limit 15"],
  input: z.object({
    group_by: choice(GROUPS_BY, "What to count by").default("status"),
    limit: limit("At most this many groups").default("all"),
  }),
  output: z.object({
    group_by: z.enum(GROUPS_BY),
    total: z.int().describe("Papers in the library"),
    groups: z.array(z.object({ key: z.union([z.string(), z.int(), z.boolean(), z.null()]), count: z.int() })),
    total_groups: z.int(),
    ...truncation,
  }),
  effects: READS,

  async run({ group_by, limit }, context) {
    const { total, counts } = await context.read(async ({ papers }) => ({
      total: await papers.count(),
      counts: group_by === "cluster" ? undefined : await papers.countBy(group_by, limitToNumber(limit)),
    }));
    const { groups, count } = counts ?? (await countPapersByCluster(context, total, limitToNumber(limit)));
    return { group_by, total, groups, total_groups: count, ...truncatedIf(groups.length < count) };
  },
});
