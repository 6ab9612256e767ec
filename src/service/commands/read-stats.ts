import * as z from "zod";
import { defineQuery, READS } from "../command.js";
import { choice, limit, most } from "../flags.js";
import { GROUPINGS } from "../ports/tallies.js";

export default defineQuery({
  name: "read stats",
  summary: "Count papers by status, year, venue, author and more",
  details:
    "A paper counts once for each of its authors, institutions, countries, keywords and sources. The key null holds papers without a value.",
  examples: ["b2g read stats --group-by year", "b2g read stats --group-by author --limit 15"],
  input: z.object({
    group_by: choice(GROUPINGS, "What to count by").default("status"),
    limit: limit("At most this many groups").default("all"),
  }),
  output: z.object({
    group_by: z.enum(GROUPINGS),
    total: z.int().describe("Papers in the library"),
    groups: z.array(z.object({ key: z.union([z.string(), z.int(), z.boolean(), z.null()]), count: z.int() })),
    total_groups: z.int(),
    truncated: z.boolean(),
  }),
  effects: READS,

  run: ({ group_by, limit }, context) =>
    context.read(async ({ papers, tallies }) => {
      const { groups, count } = await tallies.groups(group_by, most(limit));
      return { group_by, total: await papers.count(), groups, total_groups: count, truncated: groups.length < count };
    }),
});
