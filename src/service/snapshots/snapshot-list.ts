import * as z from "zod";
import { defineListing, READS } from "../pipeline/command.js";
import { snapshotsFolder } from "../pipeline/named-snapshot.js";
import { snapshotSummary } from "./folders.js";

export default defineListing({
  name: "snapshot list",
  summary: "List the workspace's snapshots, oldest first",
  examples: ["b2g snapshot list"],
  input: z.object({}),
  output: z.object({
    snapshots: z.array(
      snapshotSummary.extend({
        current: z.boolean().describe("Whether its papers and their status are the library's"),
      }),
    ),
    count: z.int(),
  }),
  effects: READS,
  listing: { lists: ["snapshots"], offset: "within" },

  async run(_, context) {
    const hash = await context.read(({ papers }) => papers.corpusHash());
    const { snapshots, problems } = await context.ports.snapshots.list(snapshotsFolder(context));
    for (const problem of problems) context.warn(problem);
    return {
      snapshots: snapshots.map((snapshot) => ({ ...snapshot, current: snapshot.corpus_hash === hash })),
      count: snapshots.length,
    };
  },
});
