import * as z from "zod";
import { prismaSummary } from "../../domain/prisma/summary.js";
import { defineListing, READS } from "../pipeline/command.js";
import { text } from "../pipeline/flags.js";
import { findPreviousVersion, readPrismaReport } from "./report.js";

export default defineListing({
  name: "read prisma",
  summary: "Count the PRISMA 2020 flow, and list every search",
  details:
    "The counts are computed from the records and decisions. export --format prisma draws the diagram. " +
    "With --since, they and the searches are those that are new since the snapshot.",
  examples: ["b2g read prisma", "b2g read prisma --since submitted"],
  input: z.object({
    since: text("SNAPSHOT", "Count the update of the review in this snapshot, given by its name or folder").optional(),
  }),
  output: prismaSummary,
  effects: READS,
  listing: { lists: ["searches"], offset: "within" },

  async run({ since }, context) {
    const snapshot = await findPreviousVersion(since, context);
    const { arms: _, ...summary } = await context.read((library) => readPrismaReport(library, snapshot));
    return summary;
  },
});
