import { formatCount } from "../../domain/common/text.js";
import type { Format, PlannedFile } from "./plan.js";

/** `export --format tables`: the tables of a review's manuscript, and its methods. */
export const tables: Format = {
  async plan(_, context) {
    const { readMethodsFacts } = await import("../prisma/methods.js");
    const { buildSearchTable, readExcludedTable, readIncludedTable } = await import("../prisma/tables.js");
    const { facts, included, excluded } = await context.read(async (library) => ({
      facts: await readMethodsFacts(library, context),
      included: await readIncludedTable(library),
      excluded: await readExcludedTable(library),
    }));
    const { flow, searches } = facts;
    const pending = flow.records_pending + flow.dbr_pending + flow.other_records_pending + flow.other_pending;
    if (pending > 0)
      context.warn(`The tables are not final: a decision is pending on ${formatCount(pending, "paper")}.`);
    const all = [included, excluded, buildSearchTable(searches)];
    const files: PlannedFile[] = [
      ...all.map((table): PlannedFile => ({ name: `${table.name}.csv`, content: (write) => write.reviewTable(table) })),
      { name: "review.xlsx", content: (write) => write.reviewWorkbook(all) },
      { name: "methods.md", content: (write) => write.methods(facts) },
    ];
    return { files };
  },
};
