import { Argument, Command, Option } from "commander";
import type { Flag } from "../service/pipeline/help.js";
import type { CommandInfo } from "./command-list.js";

export type Program = { program: Command; options: Map<Flag, Option[]> };

const collect = (value: string, earlier: string[] | undefined): string[] => [...(earlier ?? []), value];

/** A flag's description in the help, with its choices, default and alias. */
export function describeFlag(flag: Flag): string {
  const notes = [
    flag.required && !flag.positional && "required",
    flag.choices?.join(", "),
    flag.default !== undefined && `default: ${[flag.default].flat().join(",")}`,
    flag.alias?.startsWith("--") && `also ${flag.alias}`,
  ].filter(Boolean);
  return notes.length > 0 ? `${flag.description} (${notes.join("; ")})` : flag.description;
}

/** The commander options for a flag and its alias. They only collect strings: the command's schema validates them. */
function createOptions(flag: Flag): Option[] {
  const value = flag.type === "boolean" ? "" : ` <${flag.value}${flag.repeats ? "..." : ""}>`;
  const isShort = flag.alias !== undefined && !flag.alias.startsWith("--");
  const options = [new Option(`${isShort ? `${flag.alias}, ` : ""}${flag.name}${value}`, describeFlag(flag))];
  if (flag.alias !== undefined && !isShort) options.push(new Option(`${flag.alias}${value}`).hideHelp());
  return flag.type === "boolean" ? options : options.map((option) => option.argParser(collect));
}

/** A commander program for one command, or for a group of subcommands. It throws instead of printing. */
export function createProgram(name: string, entry?: CommandInfo): Program {
  const program = new Command(`b2g ${name}`.trim())
    .exitOverride()
    .helpOption(false)
    .helpCommand(false)
    .showSuggestionAfterError(false)
    .allowExcessArguments()
    .configureOutput({ outputError: () => {} });
  const options = new Map<Flag, Option[]>();
  for (const flag of entry?.flags ?? []) {
    if (flag.positional)
      program.addArgument(new Argument(`[${flag.name}${flag.repeats ? "..." : ""}]`, describeFlag(flag)));
    else options.set(flag, createOptions(flag));
  }
  for (const option of [...options.values()].flat()) program.addOption(option);
  program
    .option("--workspace <DIR>", "The workspace; otherwise B2G_WORKSPACE, or the nearest one at or above here")
    .option("--json", "Print the result as one line of JSON, for programs")
    .option("-h, --help", "Show this help");
  if (name === "") program.option("-V, --version", "Show the version");
  return { program, options };
}
