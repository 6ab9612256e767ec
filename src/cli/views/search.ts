// The view of `seed`.

import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { ReferenceMatching } from "../../service/papers/ports.js";
import type { DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";
import { type Block, formatTitle, formatUsage, TITLE, type View, YEAR } from "./common.js";

type Data = DataOf<"seed">;
/** The result of any `seed` but `--count`, which returns a sample instead of importing. */
type ImportData = Exclude<Data, { sample: unknown }>;

const UNMATCHED_REASONS = {
  incomplete: "lacks a title, author or year",
  not_found: "no hit",
  no_agreement: "no hit agrees",
  ambiguous: "several hits agree",
};

const summariseReferences = ({ total, matched, in_library, unmatched, unidentified }: ReferenceMatching): string =>
  `The papers' reference lists hold ${formatCount(total, "reference")} as text: ${formatNumber(matched)} were matched ` +
  `(${formatNumber(in_library)} to papers in the library), ${formatNumber(unmatched)} cite a work that no other paper cites, ` +
  `and ${formatNumber(unidentified)} say too little to identify.`;

const formatQuery = ({ executed_query, translation_report = [] }: Data, terminal: Terminal): Block =>
  terminal.facts([
    ["Query", executed_query],
    ...translation_report.map((note, at) => [at === 0 ? "Notes" : "", note] as const),
  ]);

function summariseImport(data: ImportData): string[] {
  const { papers_added = 0, records_read, duplicates = 0, total_papers = 0, round, total_matches, resolve } = data;
  const resolvedOnly = resolve !== undefined && records_read === 0 && total_matches === undefined && !data.not_found;
  const read =
    total_matches === undefined
      ? formatCount(records_read ?? 0, "record")
      : `${data.truncated ? `${data.shortfall ? "only" : "the first"} ${formatNumber(records_read ?? 0)} of ` : ""}${formatCount(total_matches, "match", "matches")}`;
  return [
    records_read !== undefined &&
      !resolvedOnly &&
      `${data.preview ? "Would add" : "Added"} ${formatCount(papers_added, "paper")} from ${read} ` +
        `(${formatCount(duplicates, "duplicate")}). The library has ${formatCount(total_papers, "paper")} (round ${round}).`,
    data.preview === true && data.look_ups !== undefined && `Would look up ${formatCount(data.look_ups, "work")}.`,
    resolve !== undefined &&
      `Resolved ${formatCount(resolve.resolved, "paper")} (${formatNumber(resolve.already_resolved)} already were, ` +
        `${formatNumber(resolve.not_found.length)} not found, ${formatNumber(resolve.mismatched.length)} mismatched) ` +
        `and labelled ${formatCount(resolve.labelled, "cited work")}.`,
    resolve?.unmatched !== undefined &&
      `Matched ${formatCount(resolve.matched_by_title ?? 0, "paper")} by title, and left ${formatNumber(resolve.unmatched.length)} unmatched.`,
  ].filter((line) => line !== false);
}

function describeCost(credits: number | null | undefined): Block {
  if (credits === undefined) return undefined;
  if (credits === null) return "It costs 10 credits for every 100 matches; --count tells how many there are.";
  return credits === 0 ? "It costs no credits." : `It costs at most ${formatCount(credits, "credit")}.`;
}

export const seed: View<"seed"> = (data, terminal) => {
  if ("sample" in data) {
    const price =
      data.estimated_credits > 0 ? `; fetching all costs ${formatCount(data.estimated_credits, "credit")}` : "";
    return [
      formatQuery(data, terminal),
      terminal.table(
        ["Id", YEAR, TITLE],
        data.sample.map((work) => [work.source_id, work.year, formatTitle(work)]),
      ),
      [
        `${formatCount(data.total_matches, "match", "matches")}${price}. Nothing was added: drop --count to add them.`,
        ...formatUsage(data, terminal),
      ],
    ];
  }
  return [
    formatQuery(data, terminal),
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
    terminal.table(
      ["Id", { title: "Not matched by title", elastic: true }, "Why"],
      (data.resolve?.unmatched ?? []).map(({ id, title, reason }) => [id, title, UNMATCHED_REASONS[reason]]),
    ),
    [...summariseImport(data), ...formatUsage(data, terminal)],
    data.references && terminal.paragraph(summariseReferences(data.references)),
    data.preview && describeCost(data.estimated_credits),
    data.next_command && terminal.next(data.next_command),
  ];
};
