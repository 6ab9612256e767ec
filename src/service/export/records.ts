import { splitIntoChunks } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { formatCount } from "../../domain/common/text.js";
import type { Scope } from "../../domain/records/paper.js";
import type { PaperFilter } from "../papers/ports.js";
import { trackBatches } from "../pipeline/batches.js";
import type { Context } from "../pipeline/context.js";
import { prepareWhere } from "../selection/where.js";
import type { Format, PlannedFile } from "./plan.js";
import type { ExportedPaper, RecordWriter } from "./ports.js";

const BATCH = 5000;

/**
 * The same scopes as a build's, except that `accepted` leaves out undecided seeds, which do not belong in a
 * bibliography.
 */
const SCOPE_FILTERS: Record<Scope, PaperFilter> = {
  all: { scope: "all" },
  accepted: { status: "accepted" },
  seeds: { scope: "seeds" },
  included: { scope: "included" },
};

/** Reads papers into memory, in id order. Their reference lists are dropped: they are most of a record's size. */
export function readExportedPapers(filter: PaperFilter, context: Context): Promise<ExportedPaper[]> {
  return context.read(async ({ papers }) => {
    const exported: ExportedPaper[] = [];
    for (const batch of splitIntoChunks(await papers.list(["curation_status", "is_seed"], filter), BATCH)) {
      const records = await papers.mergedRecords(batch.map(({ key }) => key));
      for (const [at, { id, curation_status: status, is_seed: isSeed }] of batch.entries()) {
        exported.push({ id, status, isSeed, record: { ...records[at], cites: [], references: [] } });
      }
    }
    return exported;
  });
}

/** Declares a format that writes the papers in scope to the one file `name`. */
export function records(name: string, writer: RecordWriter): Format {
  return {
    takes: ["scope", "where"],
    async plan({ scope = "all", where }, context) {
      const filter = { ...SCOPE_FILTERS[scope], where: await prepareWhere(where, context) };
      const { papers, rejected } = await context.read(async (library) => ({
        papers: await library.papers.count(filter),
        rejected: scope === "all" ? await library.papers.count({ status: "rejected", where: filter.where }) : 0,
      }));
      if (papers === 0 && where)
        throw dataError(`No paper in the scope ${scope} matches --where.`, { fix: ["read", "list", "--where", where] });
      if (papers === 0 && (scope === "accepted" || scope === "included")) {
        throw dataError(`No paper is ${scope} yet. Screen some, or use --scope all.`, { fix: ["curate", "--help"] });
      }
      if (papers === 0) throw dataError("There are no papers to export. Add some first.", { fix: ["seed", "--help"] });
      if (rejected > 0) {
        context.warn(
          `Left out ${formatCount(rejected, "rejected paper")}. b2g curate dump --scope all lists every paper.`,
        );
      }
      const file: PlannedFile = {
        name,
        async content(writers) {
          const { batches, discard } = await context.read(({ bulk }) => bulk.exportedPapers(filter));
          context.defer(discard);
          return writers[writer](trackBatches(batches, { label: `Writing ${name}`, total: papers }, context));
        },
      };
      return { files: [file], papers };
    },
  };
}
