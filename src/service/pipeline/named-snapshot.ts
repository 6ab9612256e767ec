// Finds the snapshot that a flag or an argument names.
import { dataError } from "../../domain/common/errors.js";
import { suggestChoice } from "../../domain/common/suggestion.js";
import type { SnapshotSummary } from "../snapshots/ports.js";
import type { Context } from "./context.js";

// A name that every common file system accepts, so that a snapshot can be copied anywhere.
export const PORTABLE_NAME = /^(?![. -]|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[^\p{C}/\\:*?"<>|]+(?<![. ])$/iu;

export const snapshotsFolder = (context: Context): string => context.workspace.path("snapshots");

/** Finds a snapshot by its name in this workspace, or else by its folder, and verifies its checksums. */
export async function findVerifiedSnapshot(context: Context, nameOrFolder: string): Promise<SnapshotSummary> {
  const { host, snapshots } = context.ports;
  const named = PORTABLE_NAME.test(nameOrFolder) ? [host.resolvePath(snapshotsFolder(context), nameOrFolder)] : [];
  for (const folder of [...named, host.resolvePath(nameOrFolder)]) {
    if (await snapshots.exists(folder)) return snapshots.verify(folder);
  }
  const names = (await snapshots.list(snapshotsFolder(context))).snapshots.map(({ name }) => name);
  const advice = names.length > 0 ? suggestChoice(nameOrFolder, names, "snapshots") : "This workspace has none yet.";
  throw dataError(`There is no snapshot or folder named ${nameOrFolder}. ${advice}`, { fix: ["snapshot", "list"] });
}
