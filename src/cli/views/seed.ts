import { counted } from "../../domain/text.js";
import { matchingSummary } from "./references.js";
import type { View } from "./view.js";

export const seed: View<"seed"> = (data, terminal) => [
  terminal.table(
    [{ title: "File", elastic: true }, "Format", "Encoding", "Records", "Skipped"],
    (data.files ?? []).map((file) => [
      terminal.path(file.path),
      file.format,
      file.encoding,
      file.records,
      file.skipped,
    ]),
  ),
  `${data.preview ? "Would add" : "Added"} ${counted(data.papers_added, "paper")} from ${counted(data.records_read, "record")} ` +
    `(${counted(data.duplicates, "duplicate")}): ${counted(data.total_papers, "paper")} in round ${data.round}.`,
  data.references && terminal.paragraph(matchingSummary(data.references)),
  terminal.next(terminal.commandLine("build")),
];
