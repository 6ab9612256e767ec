import { counted, grouped } from "../../domain/common/text.js";
import type { DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";
import type { View } from "./common.js";
import { minuteOf } from "./papers.js";

const MOST_ROWS = 50;

export const snapshotCreate: View<"snapshot create"> = (data, terminal) => [
  `${data.preview ? "Would save" : "Saved"} ${counted(data.total_papers, "paper")}, with all decisions and the log, ` +
    `as ${terminal.style("bold", data.name)} in ${terminal.path(data.snapshot_dir)}`,
  !data.preview && `To return to it: ${restoreLine(terminal, data.snapshot_dir)}`,
];

function restoreLine(terminal: Terminal, folder: string): string {
  const path = terminal.path(folder);
  // A bare word would be taken for the name of one of the workspace's snapshots.
  return terminal.commandLine("snapshot", "restore", "--snapshot", /^[^-].*[\\/]/.test(path) ? path : folder);
}

const regrouping = (merged = 0, split = 0): string =>
  merged + split > 0 ? `, ${grouped(merged)} merged, ${grouped(split)} split` : "";

export const snapshotList: View<"snapshot list"> = ({ snapshots }, terminal) => {
  const latest = snapshots.at(-1);
  if (!latest) return ["There are no snapshots yet.", terminal.next(terminal.commandLine("snapshot", "create"))];
  return [
    terminal.table(
      ["Name", "Time (UTC)", "Papers", "Accepted", "Rejected", "State", "Round", ""],
      snapshots.map(({ name, created_at, total_papers, counts_by_status: counts, state, round, current }) => [
        name,
        minuteOf(created_at),
        total_papers,
        counts.accepted ?? 0,
        counts.rejected ?? 0,
        state,
        round,
        current ? "as now" : null,
      ]),
    ),
    terminal.next(terminal.commandLine("snapshot", "diff", latest.name)),
  ];
};

const standing = (status: string, stage: string | null): string =>
  stage === null || stage === "screening" ? status : `${status} at ${stage}`;

function changeRows({
  added,
  removed,
  merged,
  split,
  decisions_changed,
}: DataOf<"snapshot diff">): (string | null)[][] {
  return [
    ...decisions_changed.map(({ id, title, from, to, from_stage, to_stage }) => [
      `${standing(from, from_stage)} → ${standing(to, to_stage)}`,
      id,
      title,
    ]),
    ...merged.map(({ id, title, ids }) => [`merged from ${ids.length}`, id, title]),
    ...split.map(({ id, title, ids }) => [`split into ${ids.length}`, id, title]),
    ...removed.map(({ id, title, status }) => [`removed (${status})`, id, title]),
    ...added.map(({ id, title, status }) => [`added (${status})`, id, title]),
  ];
}

export const snapshotDiff: View<"snapshot diff"> = (data, terminal) => {
  const rows = changeRows(data);
  const span = `From ${data.from} to ${data.to ?? "the library"}`;
  if (rows.length + data.updated === 0) return [`${span}: the same papers and decisions.`];
  return [
    terminal.table(["Change", "Id", { title: "Title", elastic: true }], rows.slice(0, MOST_ROWS)),
    rows.length > MOST_ROWS && `The first ${MOST_ROWS} of ${grouped(rows.length)}. --json lists them all.`,
    `${span}: ${counted(data.added.length, "paper")} added, ${grouped(data.removed.length)} removed, ` +
      `${grouped(data.updated)} updated${regrouping(data.merged.length, data.split.length)}; ` +
      `${counted(data.decisions_changed.length, "decision")} changed.`,
  ];
};

export const snapshotRestore: View<"snapshot restore"> = (data, terminal) => [
  [
    data.snapshot === undefined
      ? `${data.preview ? "Would merge" : "Merged"} ${counted(data.papers_loaded, "paper")}, ${grouped(data.papers_added)} of them new.`
      : `${data.preview ? "Would restore" : "Restored"} ${terminal.style("bold", data.snapshot)}: ` +
        `${counted(data.papers_added, "paper")} added, ${grouped(data.papers_removed ?? 0)} removed` +
        `${regrouping(data.papers_merged, data.papers_split)}; ` +
        `${counted(data.decisions_changed ?? 0, "decision")} changed.`,
    `The library ${data.preview ? "would have" : "has"} ${counted(data.total_papers, "paper")}` +
      (data.state ? ` (${data.state}, round ${data.round}).` : "."),
  ],
  !data.preview && `To undo this: ${restoreLine(terminal, data.safety_snapshot)}`,
  !data.preview && data.total_papers > 0 && terminal.next(terminal.commandLine("build")),
];
