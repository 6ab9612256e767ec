import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import { NETWORK_KINDS } from "../../domain/networks/network.js";
import { SCOPES } from "../../domain/records/paper.js";
import { backupsWarning } from "../pipeline/backups.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, choices, text } from "../pipeline/flags.js";
import { FORMAT_NAMES, FORMATS, type FormatName } from "./formats.js";
import type { Format, PlannedFile } from "./plan.js";
import type { ExportFolder } from "./ports.js";

const input = z.object({
  format: choice(FORMAT_NAMES, "What to write").default("graphml"),
  kind: choices(NETWORK_KINDS, "For networks and maps: only these kinds; by default, all that were built").optional(),
  scope: choice(
    SCOPES,
    "For records: all but the rejected (the default), or only the accepted, the seeds, or those that PRISMA counts as included",
  ).optional(),
  since: text(
    "SNAPSHOT",
    "For prisma: draw the update of the review in this snapshot, given by its name or folder",
  ).optional(),
  out_dir: text("DIR", "Where to write; by default, exports/ in the workspace").optional(),
});

const output = z.object({
  format: z.enum(FORMAT_NAMES),
  out_dir: z.string(),
  files_written: z.array(z.string()).describe("Absolute paths; in a preview, those that would be written"),
  networks_exported: z.int(),
  papers_exported: z.int().optional().describe("For the record formats"),
});

type Prepared = { folder: ExportFolder; files: PlannedFile[]; data: z.output<typeof output> };

const getFormat = (name: FormatName): Format => FORMATS[name];

/** Plans the format's files and checks the output folder. Nothing is written yet. */
async function prepare(flags: z.output<typeof input>, context: Context): Promise<Prepared> {
  const { files, networks = 0, papers } = await getFormat(flags.format).plan(flags, context);
  const defaultFolder = context.workspace.path("exports");
  const root = flags.out_dir === undefined ? defaultFolder : context.ports.host.resolvePath(flags.out_dir);
  const names = files.map(({ name }) => name);
  const folder = await context.ports.exports.folder(root, names, root === defaultFolder);
  const written = { out_dir: root, files_written: names.map(folder.path) };
  return {
    folder,
    files,
    data: { format: flags.format, ...written, networks_exported: networks, papers_exported: papers },
  };
}

export default defineChange({
  name: "export",
  summary: "Write the map, networks, records or the PRISMA report",
  details:
    "html is an interactive map in one file, and svg the same map as a figure. graphml (Gephi), csv and vosviewer hold " +
    "the last build's networks. bibtex, ris, csl-json and jsonl hold the papers, with abstracts, and need no build. " +
    "Nor does prisma: the flow diagram, its counts and the appendix of searches.",
  examples: [
    "b2g export --format html",
    "b2g export --format svg --kind bibliographic_coupling",
    "b2g export --format bibtex --scope accepted --out-dir manuscript",
  ],
  input,
  output,
  effects: WRITES,

  check(flags) {
    for (const flag of ["kind", "scope", "since"] as const) {
      if (flags[flag] === undefined || getFormat(flags.format).takes === flag) continue;
      const formats = FORMAT_NAMES.filter((name) => getFormat(name).takes === flag);
      const hint =
        flag === "scope" && getFormat(flags.format).takes === "kind"
          ? " A network's scope is set by b2g build --scope."
          : "";
      throw usageError(`--${flag} applies to ${formatList(formats)}, not to ${flags.format}.${hint}`, {
        fix: ["export", "--help"],
      });
    }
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
      folder.stage(name, await content(writers));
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
