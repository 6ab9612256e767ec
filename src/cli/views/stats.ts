// The view of `read stats`: counts of papers by group, with bars.
import { capitalise, formatCount, formatNumber } from "../../domain/common/text.js";
import type { View } from "./common.js";

const BAR_WIDTH = 24;

export const readStats: View<"read stats"> = (data, terminal) => {
  const largest = data.groups.reduce((most, { key, count }) => (key === null ? most : Math.max(most, count)), 1);
  const rows = data.groups.map(({ key, count }) => [
    key === null ? "(unknown)" : typeof key === "number" ? String(key) : key,
    count,
    key === null ? "" : "▇".repeat(Math.ceil((count / largest) * BAR_WIDTH)),
  ]);
  const groups = formatCount(data.total_groups, "group");
  return [
    terminal.table([{ title: capitalise(data.group_by), elastic: true }, "Papers", ""], rows),
    data.truncated
      ? `${formatCount(data.total, "paper")}; ${formatNumber(data.groups.length)} of ${groups} shown. --limit all shows them all.`
      : `${formatCount(data.total, "paper")} in ${groups}.`,
    terminal.next(terminal.commandLine("read", "list", "--sort", "citations", "--limit", "20")),
  ];
};
