import { counted, grouped } from "../../domain/text.js";
import type { DataOf } from "../../service/registry.js";
import type { Cell, Column } from "../terminal.js";
import { flaggedTitle } from "./titles.js";
import type { View } from "./view.js";

type Row = DataOf<"read list">["papers"][number];

const TITLES: Record<string, string> = {
  curation_status: "Status",
  is_seed: "Seed",
  doi: "DOI",
  pmid: "PMID",
  source_id: "OpenAlex",
  cited_by_count: "Cited",
  references_count: "Refs",
};
const ELASTIC = ["authors", "venue", "keywords", "records", "title", "why"];

const columnOf = (field: string): Column => ({
  title: TITLES[field] ?? field[0].toUpperCase() + field.slice(1),
  elastic: ELASTIC.includes(field),
  plain: field === "year",
  right: field === "scent" || undefined,
});

function cellOf(paper: Row, field: keyof Row): Cell {
  if (field === "title") return flaggedTitle(paper);
  if (field === "records") return paper.records?.map(({ source, index }) => `${source} #${index}`).join("; ");
  if (field === "scent") return paper.scent?.toFixed(4);
  const value = paper[field];
  return Array.isArray(value) ? value.join("; ") : value;
}

export const readList: View<"read list"> = ({ papers, count, truncated }, terminal) => {
  const asked = Object.keys(papers[0] ?? {}) as (keyof Row)[];
  const shown = asked.filter((field) => field !== "is_retracted" || !asked.includes("title"));
  // Long texts go last, so that the short columns stay side by side.
  const fields = shown.toSorted((a, b) => ELASTIC.indexOf(a) - ELASTIC.indexOf(b));
  // An abstract does not fit in a cell, nor does a reason beside a title.
  const body =
    fields.includes("abstract") || (fields.includes("why") && fields.includes("title") && terminal.width < 160)
      ? papers.map((paper) =>
          terminal.facts(shown.map((field) => [columnOf(field).title, String(cellOf(paper, field) ?? "")])),
        )
      : [
          terminal.table(
            fields.map(columnOf),
            papers.map((paper) => fields.map((field) => cellOf(paper, field))),
          ),
        ];
  const part = papers.length < count ? `${grouped(papers.length)} of ` : "";
  return [
    ...body,
    count === 0
      ? "No paper matches."
      : `${part}${counted(count, "paper")}.${truncated ? " --offset pages on; --limit all lists them all." : ""}`,
    papers[0]?.id && terminal.next(terminal.commandLine("read", "show", "--id", papers[0].id)),
  ];
};
