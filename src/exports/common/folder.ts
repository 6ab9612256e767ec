import { OutputFolder } from "../../disk/output-folder.js";
import type { ExportFolder } from "../../service/export/ports.js";

/**
 * Opens the folder that an export writes `names` to. If a file that we did not write is in the way, it is backed up in
 * the workspace's own `exports/` folder, and is an error in any other.
 */
export function openExportFolder(
  root: string,
  names: string[],
  isDefaultFolder: boolean,
  replaces?: RegExp,
): ExportFolder {
  const folder = new OutputFolder(root, "export");
  if (!isDefaultFolder) folder.assertNoUserFiles(names);
  return {
    path: (name) => folder.path(name),
    stage: async (name, content) =>
      typeof content !== "string" && Symbol.asyncIterator in content
        ? folder.stageStream(name, content)
        : folder.stage(name, content),
    publish: () => folder.publish({ backUp: isDefaultFolder, obsolete: (name) => replaces?.test(name) ?? false }),
    discard: () => folder.discard(),
  };
}
