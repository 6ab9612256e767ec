import { Argument, Command, Option } from "commander";
import type { CommandEntry, Flag } from "../service/pipeline/help.js";

export type Program = { program: Command; options: Map<Flag, Option[]> };

const collect = (value: string, earlier: string[] | undefined): string[] => [...(earlier ?? []), value];

export function helpOf(flag: Flag): string {
  const notes = [
    flag.required && !flag.positional && "required",
    flag.choices?.join(", "),
    flag.default !== undefined && `default: ${[flag.default].flat().join(",")}`,
    flag.alias?.startsWith("--") && `also ${flag.alias}`,
  ].filter(Boolean);
  return notes.length > 0 ? `${flag.description} (${notes.join("; ")})` : flag.description;
}

/** Commander only gathers words: defaults, types and choices are the declaration's business. */
function optionsOf(flag: Flag): Option[] {
  const value = flag.type === "boolean" ? "" : ` <${flag.value}${flag.repeats ? "..." : ""}>`;
  const isShort = flag.alias !== undefined && !flag.alias.startsWith("--");
  const options = [new Option(`${isShort ? `${flag.alias}, ` : ""}${flag.name}${value}`, helpOf(flag))];
  if (flag.alias !== undefined && !isShort) options.push(new Option(`${flag.alias}${value}`).hideHelp());
  return flag.type === "boolean" ? options : options.map((option) => option.argParser(collect));
}

/** A commander program for one command, or for a level that has only subcommands. It throws instead of printing. */
export function programFor(name: string, entry?: CommandEntry): Program {
  const program = new Command(`b2g ${name}`.trim())
    .exitOverride()
    .helpOption(false)
    .helpCommand(false)
    .showSuggestionAfterError(false)
    .allowExcessArguments()
    .configureOutput({ outputError: () => {} });
  const options = new Map<Flag, Option[]>();
  for (const flag of entry?.flags ?? []) {
    if (flag.positional) program.addArgument(new Argument(`[${flag.name}${flag.repeats ? "..." : ""}]`, helpOf(flag)));
    else options.set(flag, optionsOf(flag));
  }
  for (const option of [...options.values()].flat()) program.addOption(option);
  program
    .option("--workspace <DIR>", "The workspace; otherwise B2G_WORKSPACE, or the nearest one at or above here")
    .option("--json", "Print one line of JSON, the envelope")
    .option("-h, --help", "Show this help");
  if (name === "") program.option("-V, --version", "Show the version");
  return { program, options };
}
