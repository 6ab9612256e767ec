// Views of `init`, `status`, `validate` and `read log`.
import { formatCount, formatNumber, formatPercent } from "../../domain/common/text.js";
import { toFlags } from "../../service/pipeline/command-line.js";
import type { CommandInfo } from "../command-list.js";
import { formatSaturation, formatTime, type View } from "./common.js";

const VERBS = {
  create: { preview: "Would create", done: "Created" },
  adopt: { preview: "Would adopt", done: "Adopted" },
};

export const init: View<"init"> = (data, terminal) => [
  [
    `${VERBS[data.adopted ? "adopt" : "create"][data.preview ? "preview" : "done"]} the workspace ${terminal.style("bold", data.manifest.name)} in ${data.workspace_dir}`,
    ...(data.manifest.default_source
      ? [`Its searches read the fictional works in ${data.manifest.default_source}, offline.`]
      : []),
  ],
  data.adopted &&
    terminal.facts([
      [
        "Papers",
        `${formatNumber(data.adopted.total_papers)}: ${formatNumber(data.adopted.accepted)} accepted, ${formatNumber(data.adopted.rejected)} rejected`,
      ],
      ["State", data.adopted.state && `${data.adopted.state}, round ${data.adopted.round}`],
      ["Backup", terminal.path(data.adopted.backup)],
    ]),
  !data.preview &&
    terminal.path(data.workspace_dir) !== "." &&
    "Run b2g inside that folder, or name it with --workspace.",
  terminal.next(data.next_command),
];

export const status: View<"status"> = (data, terminal) => {
  const { doi, abstract, references } = data.coverage;
  const counts = Object.entries(data.counts_by_status).map(([name, count]) => `${formatNumber(count)} ${name}`);
  const emptyNetworks = data.build_preview.filter((network) => network.would_be_empty).map(({ kind }) => kind);
  const pending = (count: number | null, ...args: string[]): string | null =>
    count ? `${formatNumber(count)} pending: ${terminal.commandLine(...args)}` : null;
  const isEmpty = data.total_papers === 0;
  return [
    terminal.facts([
      ["State", data.loop_state === null ? "new" : `${data.loop_state}, round ${data.round}`],
      ["Papers", isEmpty ? "none yet" : `${formatNumber(data.total_papers)}: ${counts.join(", ")}`],
      [
        "Coverage",
        isEmpty
          ? null
          : `DOI ${formatPercent(doi)}, abstract ${formatPercent(abstract)}, references ${formatPercent(references)}`,
      ],
      ["Cited works", isEmpty ? null : `${formatNumber(data.referenced_not_fetched)} not in the library`],
      ["To screen", pending(data.awaiting.screening, "curate", "dump")],
      ["Full texts", pending(data.awaiting.fulltext, "curate", "dump", "--stage", "fulltext")],
      ["Conflicts", pending(data.conflicts, "read", "conflicts")],
      ["Proposals", pending(data.pending_proposals, "read", "proposals")],
      ["Networks", data.networks_cache_stale ? "stale: the library has changed since the last build" : null],
      ["Would be empty", isEmpty ? null : emptyNetworks.join(", ")],
    ]),
    formatSaturation(data, terminal),
    data.unfinished_runs.flatMap((run) => [
      `${terminal.style("yellow", "Unfinished")} since ${run.started_at.slice(0, 10)}, with ` +
        `${formatCount(run.saved_replies, "saved reply", "saved replies")}. To resume:`,
      `  ${terminal.style("cyan", run.resume_command)}`,
    ]),
    data.readiness.reason && terminal.paragraph(data.readiness.reason),
    terminal.next(data.next_command),
  ];
};

export const validate: View<"validate"> = (data, terminal) => [
  `${terminal.style("green", "The library is sound:")} ${formatCount(data.total_papers, "paper")}, and every invariant holds.`,
];

/** Rebuilds the command line of a logged call, without `--by` and the flags that had their default. */
function formatLoggedCall(name: string, { by: _, ...input }: Record<string, unknown>, commands: CommandInfo[]): string {
  const flags = commands.find((command) => command.name === name)?.flags ?? [];
  const words = Object.entries(input).flatMap(([key, value]) => {
    const flag = flags.find((candidate) => candidate.key === key);
    if (flag?.default === value) return [];
    return flag?.positional ? String(value) : toFlags({ [key]: value });
  });
  return [name, ...words].join(" ");
}

export const readLog =
  (commands: CommandInfo[]): View<"read log"> =>
  ({ runs, count, truncated }, terminal) => [
    terminal.table(
      ["Run", "Time (UTC)", "By", "Credits", "Hash", { title: "Command", elastic: true }],
      runs.map(({ run, at, actor, usage, corpus_hash, command, arguments: input }) => [
        run,
        formatTime(at),
        actor,
        usage?.credits.value || null,
        corpus_hash.slice(0, 8),
        formatLoggedCall(command, input, commands),
      ]),
    ),
    truncated
      ? `The last ${formatNumber(runs.length)} of ${formatCount(count, "command")}. --limit all shows them all.`
      : `${formatCount(count, "command")}.`,
  ];
