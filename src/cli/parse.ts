import { type Command, CommanderError } from "commander";
import { type B2gError, usageError } from "../domain/common/errors.js";
import { suggestChoice } from "../domain/common/suggestion.js";
import type { Request } from "../service/agents/ports.js";
import type { Effects, Flag } from "../service/pipeline/help.js";
import type { CommandInfo } from "./command-list.js";
import { splitCommand } from "./command-words.js";
import { formatHelp } from "./help.js";
import { createProgram, type Program } from "./program.js";

export type Parsed =
  | ({ kind: "call" } & Request & { input: Record<string, unknown>; effects: Effects })
  | { kind: "help"; command: string; text: string }
  | { kind: "version" }
  | { kind: "error"; command: string; error: B2gError };

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Converts a flag's arguments to its type. One that does not convert stays a string, and validation reports it. */
function convertValues(flag: Flag, words: string[], fix: string[]): unknown {
  const parts =
    flag.repeats && flag.choices ? words.flatMap((word) => word.split(",")).map((word) => word.trim()) : words;
  const values = parts.map((word) => (flag.type !== "string" && NUMBER.test(word.trim()) ? Number(word) : word));
  if (flag.repeats) return values;
  if (new Set(values).size > 1) throw usageError(`${flag.name} was given twice, and takes one value.`, { fix });
  return values[0];
}

/** Builds the command's input from the options and arguments that commander parsed. */
function collectInput(entry: CommandInfo, { program, options }: Program, fix: string[]): Record<string, unknown> {
  const input: Record<string, unknown> = {};
  const unused = [...program.args];
  for (const flag of entry.flags) {
    const given = flag.positional
      ? unused.splice(0, flag.repeats ? unused.length : 1)
      : (options.get(flag) ?? []).flatMap((option) => program.getOptionValue(option.attributeName()) ?? []);
    if (given.length > 0) input[flag.key] = flag.type === "boolean" ? true : convertValues(flag, given, fix);
  }
  if (unused.length > 0) {
    const missing = entry.flags.find(({ key, required }) => required && !(key in input));
    const advice = `A value needs its flag before it${missing ? `, such as ${missing.name}` : ""}, and quotes if it has spaces.`;
    throw usageError(`${entry.name} does not know what to do with ${JSON.stringify(unused[0])}. ${advice}`, { fix });
  }
  return input;
}

/** Rewrites an error of commander's as a usage error that says what to do. */
function toUsageError(error: CommanderError, program: Command, fix: string[]): B2gError {
  const subject = /'(.*)'/s.exec(error.message)?.[1] ?? "";
  if (error.code === "commander.optionMissingArgument") return usageError(`${subject} needs a value.`, { fix });
  if (error.code !== "commander.unknownOption") return usageError(error.message.replace(/^error: /, ""), { fix });
  // Print only the flag's name, because its value may be a secret, as in --api-key=…
  const [name] = subject.split("=");
  const flags = program.options.filter((option) => !option.hidden).map((option) => option.long as string);
  if (flags.includes(name)) return usageError(`${name} takes no value.`, { fix });
  if (/key|token/i.test(name))
    return usageError(`There is no flag ${name}. The OpenAlex key comes only from OPENALEX_API_KEY.`, { fix });
  return usageError(`${program.name()} has no flag ${name}. ${suggestChoice(name, flags, "flags")}`, { fix });
}

const beforeDashes = (argv: readonly string[]): readonly string[] =>
  argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;

/**
 * Refuses a flag in the place of a value. Commander would accept it, so with an empty variable
 * `--by $NAME --propose` would record a decision by "--propose" instead of making a proposal.
 */
function checkMissingValues(words: readonly string[], program: Command, fix: string[]): void {
  for (const [at, word] of words.entries()) {
    const option = program.options.find(({ long, short }) => word === long || word === short);
    const next = words[at + 1] ?? "";
    if (option?.required && /^--[a-z][\w-]*(=|$)/i.test(next)) {
      const [flag] = next.split("=");
      throw usageError(
        `${option.flags} needs a value, and ${flag} is a flag. As a value, write ${option.long}=${flag}.`,
        {
          fix,
        },
      );
    }
  }
}

/** Whether `--json` or the value of `B2G_JSON` asks for JSON. It also works on a line that does not parse. */
export const asksForJson = (argv: readonly string[], variable: string | undefined): boolean =>
  beforeDashes(argv).includes("--json") || /^(1|true|yes)$/i.test(variable?.trim() ?? "");

/** Turns the arguments into a call, a help text, a request for the version or a usage error. It never throws. */
export function parseCommandLine(argv: readonly string[], commands: readonly CommandInfo[], helpWidth = 100): Parsed {
  const { name, rest, error } = splitCommand(argv);
  if (error) return { kind: "error", command: name, error };
  const entry = commands.find((command) => command.name === name);
  const parser = createProgram(name, entry);
  const { program } = parser;
  const help = (): Parsed => ({ kind: "help", command: name, text: formatHelp(name, program, commands, helpWidth) });
  if (beforeDashes(rest).some((word) => word === "--help" || word === "-h")) return help();
  const fix = [...name.split(" ").filter(Boolean), "--help"];
  try {
    checkMissingValues(beforeDashes(rest), program, fix);
    const { version, workspace } = program.parse(rest, { from: "user" }).opts();
    if (workspace === "") throw usageError("--workspace <DIR> needs a value.", { fix });
    if (version) return { kind: "version" };
    return entry
      ? { kind: "call", command: name, input: collectInput(entry, parser, fix), workspace, effects: entry.effects }
      : help();
  } catch (thrown) {
    return {
      kind: "error",
      command: name,
      error: thrown instanceof CommanderError ? toUsageError(thrown, program, fix) : (thrown as B2gError),
    };
  }
}
