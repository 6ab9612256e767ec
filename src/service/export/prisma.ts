import { findPreviousVersion, readPrismaAppendix } from "../prisma/report.js";
import type { Format } from "./plan.js";

/** `export --format prisma`: the flow diagram, its counts and the appendix of searches. */
export const prisma: Format = {
  takes: ["since"],
  async plan({ since }, context) {
    const snapshot = await findPreviousVersion(since, context);
    const report = await context.read((library) => readPrismaAppendix(library, context, snapshot));
    return {
      files: [
        { name: "prisma.svg", content: (write) => write.prismaDiagram(report) },
        { name: "prisma.csv", content: (write) => write.prismaTable(report) },
        { name: "prisma.md", content: (write) => write.prismaAppendix(report) },
      ],
    };
  },
};
