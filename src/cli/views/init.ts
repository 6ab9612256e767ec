import { grouped } from "../../domain/text.js";
import type { View } from "./view.js";

const VERBS = {
  create: { preview: "Would create", done: "Created" },
  adopt: { preview: "Would adopt", done: "Adopted" },
};

export const init: View<"init"> = (data, terminal) => [
  [
    `${VERBS[data.adopted ? "adopt" : "create"][data.preview ? "preview" : "done"]} the workspace ${terminal.style("bold", data.manifest.name)} in ${data.workspace_dir}`,
    ...(data.manifest.default_source
      ? [`Its searches read the fictional works in ${data.manifest.default_source}, offline.`]
      : []),
  ],
  data.adopted &&
    terminal.facts([
      [
        "Papers",
        `${grouped(data.adopted.total_papers)}: ${grouped(data.adopted.accepted)} accepted, ${grouped(data.adopted.rejected)} rejected`,
      ],
      ["State", data.adopted.state && `${data.adopted.state}, round ${data.adopted.round}`],
      ["Backup", terminal.path(data.adopted.backup)],
    ]),
  !data.preview &&
    terminal.path(data.workspace_dir) !== "." &&
    "Run b2g inside that folder, or name it with --workspace.",
  terminal.next(data.next_command),
];
