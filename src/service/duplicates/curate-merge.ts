import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { findNamedPapers } from "../papers/named-papers.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { actor, paperNames } from "../pipeline/flags.js";
import { mergeOverrides, regroupedPaper, withoutKey } from "./overrides.js";

const output = regroupedPaper.extend({
  merged_ids: z.array(z.string()).describe("The papers that became this one. Their ids still name it"),
});

/** Without `commit`, it is a preview. */
function merge(names: string[], context: Context, commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const keys = (await findNamedPapers(library, names)).map(({ key }) => key);
    const papers = await library.papers.list(["curation_status"], { keys });
    const statuses = new Set(papers.map(({ curation_status }) => curation_status));
    if (papers.length === 1) context.warn("These ids already name one paper.");
    if (statuses.has("accepted") && statuses.has("rejected"))
      context.warn(
        "One of these papers is accepted and another rejected. The later decision stands for the merged paper.",
      );
    const records = (await library.duplicates.members(keys)).map(({ key }) => key);
    const change = { parts: [records], overrides: papers.length > 1 ? mergeOverrides(records) : [] };
    const [merged] = await (commit?.library.duplicates.apply(change, commit.runInfo) ??
      library.duplicates.preview(change));
    return { ...withoutKey(merged), merged_ids: papers.map(({ id }) => id) };
  });
}

export default defineChange({
  name: "curate merge",
  summary: "Declare that several papers are one work",
  details:
    "The merged paper keeps every record and its whole history. Its status is the decision of the furthest stage or, " +
    "if one paper was accepted and another rejected, the later one. Imports respect the merge; curate split undoes it.",
  examples: ["b2g curate merge --ids 10.5555/fen.7 W2741809807"],
  input: z.object({ ids: paperNames("Two or more papers"), by: actor().optional() }),
  output,
  effects: WRITES,

  check({ ids }) {
    if (ids.length < 2) throw usageError("Merging takes two or more papers in --ids.", { fix: ["read", "duplicates"] });
  },

  preview: ({ ids }, context) => merge(ids, context),
  execute: ({ ids }, context, commit) => merge(ids, context, commit),
});
