// The id by which a sheet names the workspace that it was written for.
import { dataError } from "../../domain/common/errors.js";
import { sha256 } from "../../domain/common/hash.js";
import { shorten } from "../../domain/common/text.js";
import type { LibraryReader } from "../ports.js";

/** A snapshot carries the log, so a review that is restored elsewhere still takes its earlier sheets. */
const listWorkspaceIds = async ({ log }: LibraryReader): Promise<string[]> =>
  (await log.creationTimes()).map((time) => `ws-${sha256(time).slice(0, 10)}`);

export const readWorkspaceId = async (library: LibraryReader): Promise<string> => (await listWorkspaceIds(library))[0];

/** Throws if the sheet at `path` names another workspace. */
export async function checkWorkspaceIds(library: LibraryReader, named: readonly string[], path: string): Promise<void> {
  if (named.length === 0) return;
  const own = await listWorkspaceIds(library);
  const foreign = named.find((id) => !own.includes(id.toLowerCase()));
  if (foreign === undefined) return;
  throw dataError(
    `Nothing was applied: ${path} was written for another workspace. Its column workspace says ${shorten(foreign, 40)}, and ` +
      `this one is ${own[0]}. Name the right one with --workspace. To use it here, delete its columns workspace and revision.`,
    { fix: ["curate", "apply", "--help"] },
  );
}
