// The view of `export`.
import { formatCount } from "../../domain/common/text.js";
import type { DataOf } from "../../service/registry.js";
import type { View } from "./common.js";

const HOW_TO_OPEN: Partial<Record<DataOf<"export">["format"], string>> = {
  graphml: "GraphML opens in Gephi, Cytoscape, igraph and networkx.",
  csv: "The tables open in a spreadsheet, R or Gephi.",
  vosviewer: "In VOSviewer, choose Open, then VOSviewer JSON file.",
  html: "Open it in a browser. It needs no network, so you can send it as it is.",
  svg: "The figures open in a browser or a drawing program.",
  report: "Open report.html in a browser. It needs no network, and links to each table as CSV and each figure as SVG.",
  prisma:
    "The files are the flow diagram, its counts for the PRISMA2020 R package, the appendix of searches and, once papers are screened, the recall curve.",
  tables: "review.xlsx holds the three tables. methods.md states only what b2g has on record.",
};

export const exportFiles: View<"export"> = (data, terminal) => {
  const { format, files_written: files, networks_exported: networks, papers_exported: papers, preview } = data;
  const what = papers === undefined ? networks > 0 && formatCount(networks, "network") : formatCount(papers, "paper");
  const summary = `${preview ? "Would export" : "Exported"} ${what ? `${what} as ${format}` : format}.`;
  // The report has dozens of files, which its page links to.
  const listed = format === "report" && !preview ? files.slice(0, 1) : files;
  return [
    listed.map((file) => terminal.style("bold", terminal.path(file))),
    terminal.paragraph(preview ? summary : `${summary} ${HOW_TO_OPEN[format] ?? ""}`.trim()),
    !preview && terminal.next(terminal.commandLine("snapshot", "create")),
  ];
};
