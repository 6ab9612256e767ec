import { readRecallCurve } from "../prisma/recall.js";
import { findPreviousVersion, readPrismaAppendix } from "../prisma/report.js";
import type { Format, PlannedFile } from "./plan.js";

/** `export --format prisma`: the flow diagram, its counts, the appendix of searches and the recall curve. */
export const prisma: Format = {
  takes: ["since"],
  async plan({ since }, context) {
    const snapshot = await findPreviousVersion(since, context);
    const { report, curve } = await context.read(async (library) => {
      const report = await readPrismaAppendix(library, context, snapshot);
      return { report, curve: await readRecallCurve(library, report) };
    });
    const recall: PlannedFile[] = curve
      ? [
          { name: "recall.svg", content: (write) => write.recallCurve(curve) },
          { name: "recall.csv", content: (write) => write.recallTable(curve) },
        ]
      : [];
    return {
      files: [
        { name: "prisma.svg", content: (write) => write.prismaDiagram(report) },
        { name: "prisma.csv", content: (write) => write.prismaTable(report) },
        { name: "prisma.md", content: (write) => write.prismaAppendix(report) },
        ...recall,
      ],
    };
  },
};
