import type { View } from "./view.js";

export const init: View<"init"> = (data, terminal) => [
  [
    `${data.preview ? "Would create" : "Created"} the workspace ${terminal.style("bold", data.manifest.name)} in ${data.workspace_dir}`,
    ...(data.manifest.default_source
      ? [`Its searches read the fictional works in ${data.manifest.default_source}, offline.`]
      : []),
  ],
  terminal.next(data.next_command),
];
