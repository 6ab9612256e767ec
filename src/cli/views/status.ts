import { counted, grouped } from "../../domain/text.js";
import { saturationTable } from "./saturation.js";
import type { View } from "./view.js";

const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const status: View<"status"> = (data, terminal) => {
  const { doi, abstract, references } = data.coverage;
  const counts = Object.entries(data.counts_by_status).map(([name, count]) => `${grouped(count)} ${name}`);
  const unlinked = data.build_preview.filter((network) => network.would_be_empty).map(({ kind }) => kind);
  const pending = (count: number | null, ...args: string[]): string | null =>
    count ? `${grouped(count)} pending: ${terminal.commandLine(...args)}` : null;
  const isEmpty = data.total_papers === 0;
  return [
    terminal.facts([
      ["State", data.loop_state === null ? "new" : `${data.loop_state}, round ${data.round}`],
      ["Papers", isEmpty ? "none yet" : `${grouped(data.total_papers)}: ${counts.join(", ")}`],
      [
        "Coverage",
        isEmpty ? null : `DOI ${percent(doi)}, abstract ${percent(abstract)}, references ${percent(references)}`,
      ],
      ["Cited outside", isEmpty ? null : counted(data.referenced_not_fetched, "work")],
      ["To screen", pending(data.awaiting.screening, "curate", "dump")],
      ["Full texts", pending(data.awaiting.fulltext, "curate", "dump", "--stage", "fulltext")],
      ["Proposals", pending(data.pending_proposals, "read", "proposals")],
      ["Networks", data.networks_cache_stale ? "stale: the library has changed since the last build" : null],
      ["Would be empty", isEmpty ? null : unlinked.join(", ")],
    ]),
    saturationTable(data, terminal),
    data.unfinished_runs.flatMap((run) => [
      `${terminal.style("yellow", "Unfinished")} since ${run.started_at.slice(0, 10)}, with ` +
        `${counted(run.saved_replies, "saved reply", "saved replies")}. To resume:`,
      `  ${terminal.style("cyan", run.resume_command)}`,
    ]),
    data.readiness.reason && terminal.paragraph(data.readiness.reason),
    terminal.next(data.next_command),
  ];
};

export const validate: View<"validate"> = (data, terminal) => [
  `${terminal.style("green", "The library is sound:")} ${counted(data.total_papers, "paper")}, and every invariant holds.`,
];
