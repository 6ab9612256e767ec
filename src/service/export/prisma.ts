import { readPrismaAppendix } from "../prisma/report.js";
import type { Format } from "./plan.js";

/** `export --format prisma`: the flow diagram, its counts and the appendix of searches. */
export const prisma: Format = {
  async plan(_, context) {
    const { workspace, ports } = context;
    const report = await context.read((library) =>
      readPrismaAppendix(library, workspace.manifest.name, ports.host.version),
    );
    return {
      files: [
        { name: "prisma.svg", content: (write) => write.prismaDiagram(report) },
        { name: "prisma.csv", content: (write) => write.prismaTable(report) },
        { name: "prisma.md", content: (write) => write.prismaAppendix(report) },
      ],
    };
  },
};
