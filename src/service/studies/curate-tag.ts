import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { usageError } from "../../domain/common/errors.js";
import { planTagChanges, tagKey } from "../../domain/studies/tags.js";
import { findNamedPapers } from "../papers/named-papers.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { actor, paperNames, texts } from "../pipeline/flags.js";
import { prepareWhere, whereFlag } from "../selection/where.js";

const input = z.object({
  ids: paperNames("The papers").optional(),
  where: whereFlag("In place of --ids, the papers that match"),
  add: texts("TAG", "Tags to give them").optional(),
  remove: texts("TAG", "Tags to take away").optional(),
  by: actor().optional(),
});

const output = z.object({
  count: z.int().describe("How many papers were selected"),
  changed_count: z.int().describe("How many of them gained or lost a tag"),
  added_count: z.int(),
  removed_count: z.int(),
});

/** Without `commit`, it is a preview. */
async function tagPapers(
  flags: z.output<typeof input>,
  context: Context,
  commit?: Commit,
): Promise<z.output<typeof output>> {
  const where = await prepareWhere(flags.where, context);
  return context.read(async (library) => {
    const keys = (await (flags.ids ? findNamedPapers(library, flags.ids) : library.papers.list([], { where }))).map(
      ({ key }) => key,
    );
    const getAnnotations = await library.studies.annotations(keys);
    const changes = keys.flatMap((key) => planTagChanges(key, getAnnotations(key).tags, flags));
    const removed = changes.filter(({ added }) => !added);
    for (const tag of flags.remove ?? []) {
      if (!removed.some((change) => tagKey(change.tag) === tagKey(tag)))
        context.warn(`None of these papers has the tag ${tag}.`);
    }
    await commit?.library.studies.setTags(changes, commit.runInfo.run);
    return {
      count: keys.length,
      changed_count: distinct(changes.map(({ paper }) => paper)).length,
      added_count: changes.length - removed.length,
      removed_count: removed.length,
    };
  });
}

export default defineChange({
  name: "curate tag",
  summary: "Add or remove free tags on papers",
  details: "Tags are compared without letter case, and change no decision. read list --fields tags shows them.",
  examples: [
    'b2g curate tag --ids 10.5555/fen.7 W2741809807 --add pilot "ask the authors" --remove unread',
    'b2g curate tag --where "greenhouse AND status:included" --add indoor',
  ],
  input,
  output,
  effects: WRITES,

  check({ ids, where, add, remove }) {
    const fix = ["curate", "tag", "--help"];
    if ((ids === undefined) === (where === undefined))
      throw usageError("Name the papers with either --ids or --where.", { fix });
    if (!add && !remove) throw usageError("Name the tags with --add or --remove.", { fix });
    const both = add?.find((tag) => remove?.map(tagKey).includes(tagKey(tag)));
    if (both) throw usageError(`The tag ${both} is in both --add and --remove. Give it in one.`, { fix });
  },

  preview: tagPapers,
  execute: tagPapers,
});
