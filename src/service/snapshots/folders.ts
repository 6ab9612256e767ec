// Naming, finding and staging snapshot folders, for the `snapshot` commands.

import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { STATES } from "../../domain/records/cycle.js";
import type { Commit } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { PORTABLE_NAME } from "../pipeline/named-snapshot.js";
import { describeOrigin } from "./origin.js";
import type { StagedSnapshot } from "./ports.js";

export const snapshotSummary = z.object({
  name: z.string(),
  snapshot_dir: z.string(),
  created_at: z.string(),
  schema_version: z.string(),
  corpus_hash: z.string(),
  total_papers: z.int(),
  counts_by_status: z.object({ candidate: z.int(), accepted: z.int(), rejected: z.int() }).partial(),
  state: z.enum(STATES).nullable(),
  round: z.int(),
});

const LONGEST_NAME = 60;

export function checkName(name: string): void {
  if (name.length <= LONGEST_NAME && PORTABLE_NAME.test(name)) return;
  throw usageError(
    `--name cannot be ${JSON.stringify(name)}. It names a folder: use up to ${LONGEST_NAME} characters, ` +
      'without / \\ : * ? " < > |, and start and end with a letter or digit.',
  );
}

/** A folder in `parent` that does not exist yet, named after the time: `20261130-142501`. */
export async function newDatedFolder(context: Context, parent: string, time: string, prefix = ""): Promise<string> {
  const { host, snapshots } = context.ports;
  const name = prefix + time.slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  for (let copy = 1; ; copy++) {
    const folder = host.resolvePath(parent, copy === 1 ? name : `${name}-${copy}`);
    if (!(await snapshots.exists(folder))) return folder;
  }
}

/**
 * Writes a snapshot of the library as it was when this transaction began, to be published as `folder`. It is discarded if the
 * call fails first.
 */
export async function stageSnapshot(
  context: Context,
  { library, runInfo }: Commit,
  folder: string,
): Promise<StagedSnapshot> {
  const staged = await library.snapshots.stage(
    folder,
    runInfo.at,
    await describeOrigin(library, context.ports.host.version),
  );
  context.defer(staged.discard);
  return staged;
}
