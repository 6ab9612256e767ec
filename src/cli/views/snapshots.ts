// Views of the `snapshot` commands.

import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { DataOf } from "../../service/registry.js";
import type { Terminal } from "../terminal.js";
import { formatTime, TITLE, type View } from "./common.js";

const ROWS_SHOWN = 50;

function formatRestoreCommand(terminal: Terminal, folder: string): string {
  const path = terminal.path(folder);
  // `--snapshot` reads a value without a slash as a snapshot's name, so such a path is given in full.
  return terminal.commandLine("snapshot", "restore", "--snapshot", /^[^-].*[\\/]/.test(path) ? path : folder);
}

const describeMergesAndSplits = (merged = 0, split = 0): string =>
  merged + split > 0 ? `, ${formatNumber(merged)} merged, ${formatNumber(split)} split` : "";

export const snapshotCreate: View<"snapshot create"> = (data, terminal) => [
  `${data.preview ? "Would save" : "Saved"} ${formatCount(data.total_papers, "paper")}, with all decisions and the log, ` +
    `as ${terminal.style("bold", data.name)} in ${terminal.path(data.snapshot_dir)}`,
  !data.preview && `To return to it: ${formatRestoreCommand(terminal, data.snapshot_dir)}`,
];

export const snapshotList: View<"snapshot list"> = ({ snapshots }, terminal) => {
  const latest = snapshots.at(-1);
  if (!latest) return ["There are no snapshots yet.", terminal.next(terminal.commandLine("snapshot", "create"))];
  return [
    terminal.table(
      ["Name", "Time (UTC)", "Papers", "Accepted", "Rejected", "State", "Round", ""],
      snapshots.map(({ name, created_at, total_papers, counts_by_status: counts, state, round, current }) => [
        name,
        formatTime(created_at),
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

const describeStatus = (status: string, stage: string | null): string =>
  stage === null || stage === "screening" ? status : `${status} at ${stage}`;

function listChanges({
  added,
  removed,
  merged,
  split,
  decisions_changed,
}: DataOf<"snapshot diff">): (string | null)[][] {
  return [
    ...decisions_changed.map(({ id, title, from, to, from_stage, to_stage }) => [
      `${describeStatus(from, from_stage)} → ${describeStatus(to, to_stage)}`,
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
  const rows = listChanges(data);
  const range = `From ${data.from} to ${data.to ?? "the library"}`;
  if (rows.length + data.updated === 0) return [`${range}: the same papers and decisions.`];
  return [
    terminal.table(["Change", "Id", TITLE], rows.slice(0, ROWS_SHOWN)),
    rows.length > ROWS_SHOWN && `The first ${ROWS_SHOWN} of ${formatNumber(rows.length)}. --json lists them all.`,
    `${range}: ${formatCount(data.added.length, "paper")} added, ${formatNumber(data.removed.length)} removed, ` +
      `${formatNumber(data.updated)} updated${describeMergesAndSplits(data.merged.length, data.split.length)}; ` +
      `${formatCount(data.decisions_changed.length, "decision")} changed.`,
  ];
};

export const snapshotRestore: View<"snapshot restore"> = (data, terminal) => [
  [
    data.snapshot === undefined
      ? `${data.preview ? "Would merge" : "Merged"} ${formatCount(data.papers_loaded, "paper")}, ${formatNumber(data.papers_added)} of them new.`
      : `${data.preview ? "Would restore" : "Restored"} ${terminal.style("bold", data.snapshot)}: ` +
        `${formatCount(data.papers_added, "paper")} added, ${formatNumber(data.papers_removed ?? 0)} removed` +
        `${describeMergesAndSplits(data.papers_merged, data.papers_split)}; ` +
        `${formatCount(data.decisions_changed ?? 0, "decision")} changed.`,
    `The library ${data.preview ? "would have" : "has"} ${formatCount(data.total_papers, "paper")}` +
      (data.state ? ` (${data.state}, round ${data.round}).` : "."),
  ],
  !data.preview && `To undo this: ${formatRestoreCommand(terminal, data.safety_snapshot)}`,
  !data.preview && data.total_papers > 0 && terminal.next(terminal.commandLine("build")),
];
