import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { DEFAULT_KINDS } from "../../domain/networks/network.js";
import { describeMaturity, maturity } from "../networks/schemas.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { text } from "../pipeline/flags.js";
import { snapshotsFolder } from "../pipeline/named-snapshot.js";
import type { LibraryReader } from "../ports.js";
import { checkName, newDatedFolder, snapshotSummary, stageSnapshot } from "./folders.js";

const input = z.object({
  name: text("NAME", "The snapshot's name; by default, the date and time").optional(),
  out_dir: text("DIR", "Where its folder goes; by default, the workspace's snapshots/").optional(),
});

async function newFolder({ name, out_dir }: z.output<typeof input>, context: Context, time: string): Promise<string> {
  const { host, snapshots } = context.ports;
  const parent = out_dir === undefined ? snapshotsFolder(context) : host.resolvePath(out_dir);
  if (name === undefined) return newDatedFolder(context, parent, time);
  const folder = host.resolvePath(parent, name);
  if (await snapshots.exists(folder)) {
    throw usageError(`${folder} already exists, and a snapshot is never replaced. Choose another --name.`, {
      fix: ["snapshot", "list"],
    });
  }
  return folder;
}

const readMaturity = async (library: LibraryReader): Promise<z.output<typeof maturity>> =>
  describeMaturity(library, "all", await library.buildChecks.findEmptyKinds(DEFAULT_KINDS, "all"));

export default defineChange({
  name: "snapshot create",
  summary: "Save the whole library in a new folder",
  details:
    "A snapshot holds papers, decisions, log and state as Parquet tables, with a checksum for each. " +
    "Its corpus.parquet has one row a paper, for pandas or R.",
  examples: ["b2g snapshot create --name before-screening", "b2g snapshot create --out-dir ../archive"],
  input,
  output: snapshotSummary.extend({ maturity }),
  effects: { ...WRITES, idempotent: false },

  check({ name }) {
    if (name !== undefined) checkName(name);
  },

  async preview(flags, context) {
    const time = context.ports.host.now().toISOString();
    const folder = await newFolder(flags, context, time);
    return context.read(async (library) => ({
      ...(await library.snapshots.previewSummary(folder, time)),
      maturity: await readMaturity(library),
    }));
  },

  async execute(flags, context, commit) {
    const { summary, publish } = await stageSnapshot(
      context,
      commit,
      await newFolder(flags, context, commit.runInfo.at),
    );
    const report = { ...summary, maturity: await readMaturity(commit.library) };
    publish();
    return report;
  },
});
