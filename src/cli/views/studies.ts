// Views of `read studies`, and of `curate link`, `unlink`, `tag` and `set`.

import { formatCount, formatNumber, formatShown } from "../../domain/common/text.js";
import type { DataOf } from "../../service/registry.js";
import type { Cell, Column, Terminal } from "../terminal.js";
import { formatTitle, TITLE, type View, YEAR } from "./common.js";

type Report = DataOf<"curate link">["reports"][number];

const REPORT_COLUMNS: (string | Column)[] = ["Id", YEAR, TITLE];

const toCells = (report: Report): Cell[] => [report.id, report.year, formatTitle(report)];

/** A table with a row for each report. Each group's label stands beside its first report. */
const formatGroups = (heading: string, groups: [label: string, reports: Report[]][], terminal: Terminal): string[] =>
  terminal.table(
    [{ title: heading, elastic: true }, ...REPORT_COLUMNS],
    groups.flatMap(([label, reports]) => reports.map((report, at) => [at === 0 ? label : "", ...toCells(report)])),
  );

export const readStudies: View<"read studies"> = (data, terminal) => [
  formatGroups(
    "Study",
    data.studies.map(({ name, reports }) => [name, reports]),
    terminal,
  ),
  formatGroups(
    "May be one study",
    data.suggested.map(({ reason, reports }) => [reason, reports]),
    terminal,
  ),
  [
    data.count === 0
      ? "No report is included yet."
      : `${formatCount(data.count, "included study", "included studies")} in ${formatCount(data.reports_count, "report")}.`,
    data.suggested_count > 0 && `${formatCount(data.suggested_count, "suggestion")} to check.`,
    data.truncated && "--limit all lists them all.",
  ]
    .filter(Boolean)
    .join(" "),
  data.suggested.length > 0
    ? terminal.next(terminal.commandLine("curate", "link", "--ids", ...data.suggested[0].ids))
    : data.count > 0 && terminal.next(terminal.commandLine("export", "--format", "tables")),
];

export const link: View<"curate link"> = ({ name, reports, changed, preview }, terminal) => [
  terminal.table(REPORT_COLUMNS, reports.map(toCells)),
  `The study ${name} ${changed ? (preview ? "would have" : "now has") : "already has"} ${formatCount(reports.length, "report")}.`,
  terminal.next(terminal.commandLine("read", "studies")),
];

export const unlink: View<"curate unlink"> = ({ unlinked_count, preview }, terminal) => [
  `${preview ? "Would unlink" : "Unlinked"} ${formatCount(unlinked_count, "report")}.`,
  terminal.next(terminal.commandLine("read", "studies")),
];

export const tag: View<"curate tag"> = (data, terminal) => [
  `${data.preview ? "Would change" : "Changed"} ${formatShown(data.changed_count, data.count, "paper")}: ${formatCount(data.added_count, "tag")} added, ${formatNumber(data.removed_count)} removed.`,
  terminal.next(terminal.commandLine("read", "list", "--fields", "id,title,tags")),
];

export const set: View<"curate set"> = (data, terminal) => [
  terminal.table(
    ["Id", "Field", { title: "Was set to", elastic: true }, { title: "Now", elastic: true }],
    data.changes.map(({ id, field, kind, from, to }) => [
      id,
      field,
      from,
      to ?? (kind === "correction" ? "(as in the sources)" : "(empty)"),
    ]),
  ),
  `${data.preview ? "Would change" : "Changed"} ${formatShown(data.changed_count, data.count, "paper")}.`,
  data.changes.length > 0 && terminal.next(terminal.commandLine("read", "show", "--id", data.changes[0].id)),
];
