// Views of `read list` and `read show`.

import { capitalise, formatCount, formatList, formatNumber, formatShown } from "../../domain/common/text.js";
import { doiUrl, openAlexUrl } from "../../domain/records/identifiers.js";
import type { DataOf } from "../../service/registry.js";
import type { Cell, Column } from "../terminal.js";
import { formatRecords, formatTime, formatTitle, type View } from "./common.js";

type Row = DataOf<"read list">["papers"][number];
type ProvenanceEvent = DataOf<"read show">["provenance"][number];

/** Column titles that are not just the field's name with a capital. */
const COLUMN_TITLES: Record<string, string> = {
  curation_status: "Status",
  is_seed: "Seed",
  doi: "DOI",
  pmid: "PMID",
  url: "URL",
  pdf_url: "PDF",
  source_id: "OpenAlex",
  cited_by_count: "Cited",
  references_count: "Refs",
};
const LONG_FIELDS = ["authors", "venue", "keywords", "records", "tags", "extracted", "corrections", "title", "why"];

const toColumn = (field: string): Column => ({
  title: COLUMN_TITLES[field] ?? capitalise(field),
  elastic: LONG_FIELDS.includes(field),
  plain: field === "year",
  right: field === "scent" || undefined,
});

const formatValues = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([field, value]) => `${field}: ${value}`)
    .join("; ");

function toCell(paper: Row, field: keyof Row): Cell {
  if (field === "title") return formatTitle(paper);
  if (field === "records") return paper.records && formatRecords(paper.records);
  if (field === "scent") return paper.scent?.toFixed(4);
  if (field === "extracted" || field === "corrections") return formatValues(paper[field] ?? {});
  const value = paper[field];
  return Array.isArray(value) ? value.join("; ") : value;
}

export const readList: View<"read list"> = ({ papers, count, truncated }, terminal) => {
  const asked = Object.keys(papers[0] ?? {}) as (keyof Row)[];
  const shown = asked.filter((field) => field !== "is_retracted" || !asked.includes("title"));
  // Long texts go last, so that the short columns stay side by side.
  const fields = shown.toSorted((a, b) => LONG_FIELDS.indexOf(a) - LONG_FIELDS.indexOf(b));
  // Abstracts do not fit in a table, nor does `why` beside a title, so each paper then gets a block of its own.
  const body =
    fields.includes("abstract") || (fields.includes("why") && fields.includes("title") && terminal.width < 160)
      ? papers.map((paper) =>
          terminal.facts(shown.map((field) => [toColumn(field).title, String(toCell(paper, field) ?? "")])),
        )
      : [
          terminal.table(
            fields.map(toColumn),
            papers.map((paper) => fields.map((field) => toCell(paper, field))),
          ),
        ];
  return [
    ...body,
    count === 0
      ? "No paper matches."
      : `${formatShown(papers.length, count, "paper")}.${truncated ? " --limit all lists them all, and --offset N skips the first N." : ""}`,
    papers[0]?.id && terminal.next(terminal.commandLine("read", "show", "--id", papers[0].id)),
  ];
};

/** One line of a paper's history: how it was found, or a decision on it. */
function describeEvent(event: ProvenanceEvent): string {
  if (event.origins) {
    const link = event.direction === "backward" ? "cited by" : "cites";
    return `Found by chaining in round ${event.round}, hop ${event.chaining_hop}: ${link} ${formatList(event.origins, 3)}`;
  }
  if (event.decided_at === null) {
    const how = { seeded: "Imported from", fetched: "Found by" }[event.action as string] ?? "Looked up by";
    return `${how} ${event.search} (${event.source}), round ${event.round}`;
  }
  return [
    event.vote ? `Vote${event.void ? " (void)" : ""}: ${event.vote}` : capitalise(event.action),
    ` at ${event.stage}`,
    event.decided_by && ` by ${event.decided_by}`,
    event.final && ", as a ruling",
    event.proposed_by && `, proposed by ${event.proposed_by}`,
    event.source !== "command" && ` (${event.source})`,
    event.reason && `: ${event.reason}`,
    event.note && `. Note: ${event.note}`,
  ]
    .filter(Boolean)
    .join("");
}

export const readShow: View<"read show"> = (paper, terminal) => [
  [
    ...(paper.is_retracted ? [terminal.style("red", "RETRACTED")] : []),
    ...terminal.paragraph(paper.title ?? "(no title)").map((line) => terminal.style("bold", line)),
  ],
  terminal.facts([
    [
      "Authors",
      formatList(
        paper.authors.map((name) => name.replace(",", "")),
        12,
      ),
    ],
    ["Published", [paper.venue, paper.year, paper.type].filter(Boolean).join(", ")],
    ["Status", `${paper.curation_status}${paper.is_seed ? ", a seed" : ""}`],
    ["Id", paper.id],
    ["DOI", paper.doi && doiUrl(paper.doi)],
    ["OpenAlex", paper.source_id && openAlexUrl(paper.source_id)],
    ["PMID", paper.pmid],
    ["URL", paper.url],
    ["PDF", paper.pdf_url],
    ["Study", paper.study],
    ["Tags", paper.tags.join("; ")],
    ["Extracted", formatValues(paper.extracted)],
    ["Corrected", Object.keys(paper.corrections).join(", ")],
    ["Keywords", paper.keywords.join("; ")],
    ["Cites", paper.references_count === null ? "unknown" : formatCount(paper.references_count, "work")],
    [
      "Cited by",
      `${formatNumber(paper.cited_by_id.length)} in the library${paper.cited_by_count === null ? "" : `, ${formatNumber(paper.cited_by_count)} in all`}`,
    ],
  ]),
  paper.abstract && terminal.paragraph(paper.abstract),
  terminal.facts(
    paper.provenance.map((event) => [formatTime(event.fetched_at ?? event.decided_at ?? ""), describeEvent(event)]),
  ),
  paper.curation_status === "candidate" && terminal.next(terminal.commandLine("curate", "accept", "--ids", paper.id)),
];
