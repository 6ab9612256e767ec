import { counted, grouped, listed } from "../../domain/text.js";
import { opening, unchanged } from "./decide.js";
import type { View } from "./view.js";

const CONFLICTS_SHOWN = 20;

export const dump: View<"curate dump"> = (data, terminal) => [
  [
    `${data.preview ? "Would write" : "Wrote"} ${counted(data.papers_exported, "paper")} to ${terminal.path(data.csv_path)}.`,
    data.preview && data.backup_path
      ? `The file that is there would be kept as ${terminal.path(data.backup_path)}.`
      : "In the column decision, write yes or no, and add a reason or note if you wish. Save it as CSV.",
  ],
  !data.preview && terminal.next(terminal.commandLine("curate", "apply", terminal.path(data.csv_path))),
];

export const apply: View<"curate apply"> = (data, terminal) => {
  const { accepted_count: accepted, rejected_count: rejected, conflicts } = data;
  const hidden = conflicts.length - CONFLICTS_SHOWN;
  const rejects = data.preview || data.proposal ? "reject" : "rejected";
  return [
    terminal.table(
      ["Rows", "Paper", { title: "Conflict", elastic: true }],
      conflicts.slice(0, CONFLICTS_SHOWN).map(({ rows, id, reason }) => [listed(rows.map(String), 3), id, reason]),
    ),
    hidden > 0 && `${counted(hidden, "more conflict")}: --json lists them all.`,
    [
      `${opening(data, "accept")} ${counted(accepted, "paper")} and ${rejects} ${grouped(rejected)}.` +
        unchanged(data, accepted + rejected),
      `Of ${counted(data.total_rows, "row")}, ${grouped(data.skipped_count)} skipped and ${grouped(data.not_found_count)} not found.`,
    ],
    data.next_command && terminal.next(data.next_command),
  ];
};
