// Views of `read duplicates`, `curate merge` and `curate split`.

import { familyName } from "../../domain/authors/names.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";
import type { View } from "./common.js";
import { formatRecords, TITLE, YEAR } from "./common.js";

type Suspected = DataOf<"read duplicates">["suspected"][number];

/** Shows a suspected pair. The titles are not truncated, because they often differ only in the last words. */
function formatPair({ reason, papers }: Suspected, terminal: Terminal): string[] {
  const facts = papers.flatMap(({ id, title, authors, year, venue, doi, curation_status }) => {
    const byline = authors.length > 0 && familyName({ name: authors[0] }) + (authors.length > 1 ? " et al." : "");
    const details = [byline, year, venue, doi, curation_status !== "candidate" && curation_status];
    return [[id, title ?? "(no title)"] as const, ["", details.filter(Boolean).join(" · ")] as const];
  });
  return [terminal.style("yellow", `Suspected: ${reason}`), ...terminal.facts(facts)];
}

export const readDuplicates: View<"read duplicates"> = (data, terminal) => {
  const { merged, suspected, merged_count, suspected_count, truncated } = data;
  const truncationNote = ` Showing ${formatNumber(merged.length)} and ${formatNumber(suspected.length)}; --limit all shows them all.`;
  const summary = `${formatCount(merged_count, "paper")} merged from several records; ${formatCount(suspected_count, "pair")} suspected.`;
  const pair = suspected.at(-1)?.ids;
  return [
    terminal.table(
      ["Merged paper", "Records", YEAR, TITLE, { title: "Found at", elastic: true }],
      merged.map(({ id, records, year, title }) => [
        id,
        records.length,
        year,
        title ?? "(no title)",
        formatRecords(records),
      ]),
    ),
    ...suspected.map((suspect) => formatPair(suspect, terminal)),
    summary + (truncated ? truncationNote : ""),
    pair && [
      `If the last pair is one work:  ${terminal.style("cyan", terminal.commandLine("curate", "merge", "--ids", ...pair))}`,
      `If it is two:                  ${terminal.style("cyan", terminal.commandLine("curate", "split", "--ids", ...pair))}`,
    ],
  ];
};

const formatPapers = (papers: DataOf<"curate split">["papers"], terminal: Terminal): string[] =>
  terminal.table(
    ["Id", YEAR, "Status", TITLE],
    papers.map(({ id, year, curation_status, title }) => [id, year, curation_status, title ?? "(no title)"]),
  );

export const merge: View<"curate merge"> = ({ merged_ids, preview, ...paper }, terminal) => [
  formatPapers([paper], terminal),
  merged_ids.length === 1
    ? "Nothing to merge."
    : `${preview ? "Would merge" : "Merged"} ${formatCount(merged_ids.length, "paper")} into one.`,
  terminal.next(terminal.commandLine("read", "duplicates")),
];

export const split: View<"curate split"> = ({ papers, split_ids, preview }, terminal) => [
  formatPapers(papers, terminal),
  split_ids.length > 0
    ? `${preview ? "Would split" : "Split"} ${formatCount(split_ids.length, "paper")}, leaving these ${formatNumber(papers.length)}.`
    : `${preview ? "Would keep" : "Keeping"} these ${formatCount(papers.length, "paper")} apart.`,
  terminal.next(terminal.commandLine("read", "duplicates")),
];
