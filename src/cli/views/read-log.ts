import { counted, grouped } from "../../domain/text.js";
import { flagsOf } from "../../service/command-line.js";
import { minuteOf } from "./read-show.js";
import type { View } from "./view.js";

export const readLog: View<"read log"> = ({ runs, count, truncated }, terminal) => [
  terminal.table(
    ["Run", "Time (UTC)", "By", "Credits", "Hash", { title: "Command", elastic: true }],
    runs.map(({ run, at, actor, usage, corpus_hash, command, arguments: { by: _, ...flags } }) => [
      run,
      minuteOf(at),
      actor,
      usage?.credits.value || null,
      corpus_hash.slice(0, 8),
      [command, ...flagsOf(flags)].join(" "),
    ]),
  ),
  truncated
    ? `The last ${grouped(runs.length)} of ${counted(count, "command")}. --limit all shows them all.`
    : `${counted(count, "command")}.`,
];
