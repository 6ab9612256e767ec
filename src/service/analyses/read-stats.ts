import * as z from "zod";
import { SCOPES } from "../../domain/records/paper.js";
import { countPapersByCluster } from "../networks/cluster-counts.js";
import { countingFlags, readCountingChoices } from "../networks/counting-flags.js";
import type { CountedKind } from "../networks/ports.js";
import { GROUPINGS, type GroupCount, type PaperFilter } from "../papers/ports.js";
import { defineListing, READS } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, limit, limitToNumber } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import { prepareWhere, whereFlag } from "../selection/where.js";

const GROUPS_BY = [...GROUPINGS, "cluster"] as const;

const COUNTED_KINDS: Partial<Record<(typeof GROUPS_BY)[number], CountedKind>> = {
  keyword: "keywords",
  author: "authors",
  institution: "institutions",
  venue: "sources",
  country: "countries",
};

const input = z.object({
  group_by: choice(GROUPS_BY, "What to count by").default("status"),
  limit: limit("At most this many groups").default("all"),
  scope: choice(SCOPES, "Only these papers, as in build; by default, the rejected count too").optional(),
  where: whereFlag(),
  ...countingFlags,
});

async function countGroups(
  flags: z.output<typeof input>,
  filter: PaperFilter,
  total: number,
  context: Context,
): Promise<{ groups: GroupCount[]; count: number }> {
  const { group_by } = flags;
  const most = limitToNumber(flags.limit);
  const applyLimit = (groups: GroupCount[]) => ({ groups: groups.slice(0, most), count: groups.length });
  const kind = COUNTED_KINDS[group_by];
  const hasChoices = (flags.keywords ?? flags.min_occurrences ?? flags.thesaurus) !== undefined;
  const isNarrowed = (filter.scope ?? filter.where) !== undefined;
  if (kind && (hasChoices || isNarrowed)) {
    const choices = await readCountingChoices(flags, context);
    const { countPapersByEntity } = await import("./entity-counts.js");
    return applyLimit(await context.read((library) => countPapersByEntity(library, kind, filter, choices)));
  }
  if (hasChoices)
    context.warn(`--keywords, --min-occurrences and --thesaurus do not change the counts by ${group_by}.`);
  if (group_by === "cluster") {
    const chosen = isNarrowed ? await context.read(({ papers }) => papers.list([], filter)) : undefined;
    return applyLimit(await countPapersByCluster(context, total, chosen && new Set(chosen.map(({ id }) => id))));
  }
  return context.read(async ({ papers }) =>
    papers.countBy(group_by, most, filter.scope, filter.where && [...(await papers.keys(filter))]),
  );
}

export default defineListing({
  name: "read stats",
  summary: "Count papers by status, year, venue, author and more",
  details:
    "A paper counts once for each of its authors, institutions, countries, keywords and sources. The key null holds papers without a value.",
  examples: [
    "b2g read stats --group-by year",
    "b2g read stats --group-by author --limit 15",
    "b2g read stats --group-by keyword --keywords author --min-occurrences 5",
  ],
  input,
  output: z.object({
    group_by: z.enum(GROUPS_BY),
    total: z.int().describe("Papers in the library, or those that --scope and --where choose"),
    groups: z.array(z.object({ key: z.union([z.string(), z.int(), z.boolean(), z.null()]), count: z.int() })),
    total_groups: z.int(),
    ...truncation,
  }),
  effects: READS,
  listing: { lists: ["groups"], offset: "after" },

  async run(input, context) {
    const { group_by, scope } = input;
    const filter = { scope, where: await prepareWhere(input.where, context) };
    const total = await context.read(({ papers }) => papers.count(filter));
    const { groups, count } = await countGroups(input, filter, total, context);
    return { group_by, total, groups, total_groups: count, ...truncatedIf(groups.length < count) };
  },
});
