import { counted, grouped } from "../../domain/text.js";
import type { Catalog } from "../../service/catalog-types.js";
import { flagsOf } from "../../service/command-line.js";
import { minuteOf } from "./read-show.js";
import type { View } from "./view.js";

/** The call as it could have been typed, less the actor and the defaults. */
function lineOf(name: string, { by: _, ...input }: Record<string, unknown>, { commands }: Catalog): string {
  const flags = commands.find((command) => command.name === name)?.flags ?? [];
  const words = Object.entries(input).flatMap(([key, value]) => {
    const flag = flags.find((candidate) => candidate.key === key);
    if (flag?.default === value) return [];
    return flag?.positional ? String(value) : flagsOf({ [key]: value });
  });
  return [name, ...words].join(" ");
}

export const readLog =
  (catalog: Catalog): View<"read log"> =>
  ({ runs, count, truncated }, terminal) => [
    terminal.table(
      ["Run", "Time (UTC)", "By", "Credits", "Hash", { title: "Command", elastic: true }],
      runs.map(({ run, at, actor, usage, corpus_hash, command, arguments: input }) => [
        run,
        minuteOf(at),
        actor,
        usage?.credits.value || null,
        corpus_hash.slice(0, 8),
        lineOf(command, input, catalog),
      ]),
    ),
    truncated
      ? `The last ${grouped(runs.length)} of ${counted(count, "command")}. --limit all shows them all.`
      : `${counted(count, "command")}.`,
  ];
