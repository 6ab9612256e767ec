import { OutputFolder } from "../../disk/output-folder.js";
import type { ExportFolder } from "../../service/export/ports.js";

export function exportFolder(root: string, names: string[], isHome: boolean): ExportFolder {
  const folder = new OutputFolder(root, "export");
  if (!isHome) folder.refuseForeign(names);
  return {
    path: (name) => folder.path(name),
    stage: (name, content) => folder.stage(name, content),
    publish: () => folder.publish({ backUp: isHome }),
    discard: () => folder.discard(),
  };
}
