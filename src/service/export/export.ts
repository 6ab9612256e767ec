import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import { NETWORK_KINDS } from "../../domain/networks/network.js";
import { SCOPES } from "../../domain/records/paper.js";
import { analysisFlags, checkAnalysisFlags } from "../analyses/input.js";
import { countingFlags } from "../networks/counting-flags.js";
import { backupsWarning } from "../pipeline/backups.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, choices, limit, text } from "../pipeline/flags.js";
import { whereFlag } from "../selection/where.js";
import { FORMAT_NAMES, FORMATS, type FormatName } from "./formats.js";
import type { Format, PlannedFile } from "./plan.js";
import type { ExportFolder } from "./ports.js";

const selectionFlags = {
  kind: choices(NETWORK_KINDS, "For networks and maps: only these kinds; by default, all that were built").optional(),
  scope: choice(
    SCOPES,
    "For records: all but the rejected (the default), or only the accepted, the seeds, or those that PRISMA counts as included. For the report: as in build",
  ).optional(),
  since: text(
    "SNAPSHOT",
    "For prisma: draw the update of the review in this snapshot, given by its name or folder",
  ).optional(),
  where: whereFlag("For records and the report: only the papers that match"),
  limit: limit("For the report: the rows of each ranking; by default, 20").optional(),
  ...countingFlags,
  ...analysisFlags,
};

const input = z.object({
  format: choice(FORMAT_NAMES, "What to write").default("graphml"),
  ...selectionFlags,
  out_dir: text("DIR", "Where to write; by default, exports/ in the workspace").optional(),
});

const output = z.object({
  format: z.enum(FORMAT_NAMES),
  out_dir: z.string(),
  files_written: z.array(z.string()).describe("Absolute paths; in a preview, those that would be written"),
  networks_exported: z.int(),
  papers_exported: z.int().optional().describe("For the record formats and the report"),
});

type Prepared = { folder: ExportFolder; files: PlannedFile[]; data: z.output<typeof output> };

const getFormat = (name: FormatName): Format => FORMATS[name];

/** Plans the format's files and checks the output folder. Nothing is written yet. */
async function prepare(flags: z.output<typeof input>, context: Context): Promise<Prepared> {
  const { files, networks = 0, papers, replaces } = await getFormat(flags.format).plan(flags, context);
  const defaultFolder = context.workspace.path("exports");
  const root = flags.out_dir === undefined ? defaultFolder : context.ports.host.resolvePath(flags.out_dir);
  const names = files.map(({ name }) => name);
  const folder = await context.ports.exports.folder(root, names, root === defaultFolder, replaces);
  const written = { out_dir: root, files_written: names.map(folder.path) };
  return {
    folder,
    files,
    data: { format: flags.format, ...written, networks_exported: networks, papers_exported: papers },
  };
}

export default defineChange({
  name: "export",
  summary: "Write the map, networks, records, or the PRISMA or bibliometric report",
  details:
    "html is an interactive map in one file, and svg the same map as a figure. graphml (Gephi), csv and vosviewer hold " +
    "the last build's networks. bibtex, ris, csl-json and jsonl hold the papers, with abstracts, and need no build. " +
    "Nor does prisma: the flow diagram, its counts, the appendix of searches and the recall curve; or tables: the " +
    "included and excluded reports and the searches, as CSV and xlsx, and a methods text. " +
    "report is one offline page with every analysis and its figure, each also as CSV and SVG; it needs no build either.",
  examples: [
    "b2g export --format html",
    "b2g export --format svg --kind bibliographic_coupling",
    "b2g export --format report --keywords author",
    "b2g export --format prisma --since submitted",
    "b2g export --format tables",
    "b2g export --format bibtex --scope accepted --out-dir manuscript",
  ],
  input,
  output,
  effects: WRITES,

  check(flags) {
    for (const flag of Object.keys(selectionFlags) as (keyof typeof selectionFlags)[]) {
      if (flags[flag] === undefined || getFormat(flags.format).takes?.includes(flag)) continue;
      const name = `--${flag.replace("_", "-")}`;
      const formats = FORMAT_NAMES.filter((name) => getFormat(name).takes?.includes(flag));
      const hint =
        ["scope", "where", ...Object.keys(countingFlags)].includes(flag) &&
        getFormat(flags.format).takes?.includes("kind")
          ? ` For a network, give ${name} to b2g build.`
          : "";
      throw usageError(`${name} applies to ${formatList(formats)}, not to ${flags.format}.${hint}`, {
        fix: ["export", "--help"],
      });
    }
    checkAnalysisFlags(flags, "export");
  },

  preview: async (flags, context) => (await prepare(flags, context)).data,

  async compute(flags, context) {
    const { host, exports } = context.ports;
    const prepared = await prepare(flags, context);
    const { folder, files } = prepared;
    context.defer(() => folder.discard());
    const writers = await exports.writers();
    for (const [done, { name, content }] of files.entries()) {
      host.signal.throwIfAborted();
      host.progress({ label: `Writing ${name}`, done, total: files.length });
      await folder.stage(name, await content(writers));
    }
    return prepared;
  },

  async execute(_, context, _commit, { folder, data }) {
    const backups = folder.publish();
    if (backups.length > 0) {
      context.warn(backupsWarning(backups));
    }
    return data;
  },
});
