import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { namedPapers } from "../papers/named-papers.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { actor, paperNames } from "../pipeline/flags.js";
import type { LibraryReader } from "../ports.js";
import { type Correction, mergeOverrides, regroupedPaper } from "./overrides.js";
import type { RegroupedPaper } from "./ports.js";

const output = regroupedPaper.extend({
  merged_ids: z.array(z.string()).describe("The papers that became this one. Their ids go on naming it"),
});

async function correctionFor(names: string[], library: LibraryReader, context: Context): Promise<Correction> {
  const keys = (await namedPapers(library, names)).map(({ key }) => key);
  const papers = await library.papers.list(["curation_status"], { keys });
  const statuses = new Set(papers.map(({ curation_status }) => curation_status));
  if (papers.length === 1) context.warn("These ids already name one paper.");
  if (statuses.has("accepted") && statuses.has("rejected"))
    context.warn(
      "One of these papers is accepted and another rejected. The later decision stands for the merged paper.",
    );
  const members = await library.duplicates.members(keys);
  return {
    ids: papers.map(({ id }) => id),
    records: members.map(({ key }) => key),
    verdicts: papers.length > 1 ? mergeOverrides(members) : [],
  };
}

const report = ({ ids }: Correction, [paper]: RegroupedPaper[]): z.output<typeof output> => ({
  ...paper,
  merged_ids: ids,
});

export default defineChange({
  name: "curate merge",
  summary: "Declare that several papers are one work",
  details:
    "The merged paper keeps every record and decision, and its status is the latest decision. " +
    "Later imports respect the merge; curate split undoes it.",
  examples: ["b2g curate merge --ids 10.5555/fen.7 W2741809807"],
  input: z.object({ ids: paperNames("Two or more papers"), by: actor().optional() }),
  output,
  effects: WRITES,

  check({ ids }) {
    if (ids.length < 2) throw usageError("Merging takes two or more papers in --ids.", { fix: ["read", "duplicates"] });
  },

  preview: ({ ids }, context) =>
    context.read(async (library) => {
      const merge = await correctionFor(ids, library, context);
      return report(merge, await library.duplicates.preview(merge.records, merge.verdicts));
    }),

  async execute({ ids }, context, { library, runInfo }) {
    const merge = await correctionFor(ids, library, context);
    return report(merge, await library.duplicates.addOverrides(merge.records, merge.verdicts, runInfo));
  },
});
