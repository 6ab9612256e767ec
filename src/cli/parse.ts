import { type Command, CommanderError } from "commander";
import { type B2gError, usageError } from "../domain/common/errors.js";
import { suggestion } from "../domain/common/suggestion.js";
import type { Request } from "../service/agents/ports.js";
import type { Catalog, CommandEntry, Flag } from "../service/pipeline/help.js";
import { commandWords } from "./command-words.js";
import { helpText } from "./help.js";
import { type Program, programFor } from "./program.js";

export type Parsed =
  | ({ kind: "call" } & Request & { input: Record<string, unknown> })
  | { kind: "help"; command: string; text: string }
  | { kind: "version" }
  | { kind: "error"; command: string; error: B2gError };

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A word that is not what its flag takes stays a word, for validation to explain. */
function typed(flag: Flag, words: string[], fix: string[]): unknown {
  const parts =
    flag.repeats && flag.choices ? words.flatMap((word) => word.split(",")).map((word) => word.trim()) : words;
  const values = parts.map((word) => (flag.type !== "string" && NUMBER.test(word.trim()) ? Number(word) : word));
  if (flag.repeats) return values;
  if (new Set(values).size > 1) throw usageError(`${flag.name} was given twice, and takes one value.`, { fix });
  return values[0];
}

function inputOf(entry: CommandEntry, { program, options }: Program, fix: string[]): Record<string, unknown> {
  const input: Record<string, unknown> = {};
  const spare = [...program.args];
  for (const flag of entry.flags) {
    const given = flag.positional
      ? spare.splice(0, flag.repeats ? spare.length : 1)
      : (options.get(flag) ?? []).flatMap((option) => program.getOptionValue(option.attributeName()) ?? []);
    if (given.length > 0) input[flag.key] = flag.type === "boolean" ? true : typed(flag, given, fix);
  }
  if (spare.length > 0) {
    const lacking = entry.flags.find(({ key, required }) => required && !(key in input));
    const advice = `A value needs its flag before it${lacking ? `, such as ${lacking.name}` : ""}, and quotes if it has spaces.`;
    throw usageError(`${entry.name} does not know what to do with ${JSON.stringify(spare[0])}. ${advice}`, { fix });
  }
  return input;
}

function refusal(error: CommanderError, program: Command, fix: string[]): B2gError {
  const subject = /'(.*)'/s.exec(error.message)?.[1] ?? "";
  if (error.code === "commander.optionMissingArgument") return usageError(`${subject} needs a value.`, { fix });
  if (error.code !== "commander.unknownOption") return usageError(error.message.replace(/^error: /, ""), { fix });
  // Only the name: the value may be a secret, as in --api-key=…
  const [name] = subject.split("=");
  const flags = program.options.filter((option) => !option.hidden).map((option) => option.long as string);
  if (flags.includes(name)) return usageError(`${name} takes no value.`, { fix });
  if (/key|token/i.test(name))
    return usageError(`There is no flag ${name}. The OpenAlex key comes only from OPENALEX_API_KEY.`, { fix });
  return usageError(`${program.name()} has no flag ${name}. ${suggestion(name, flags, "flags")}`, { fix });
}

const beforeDashes = (argv: readonly string[]): readonly string[] =>
  argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;

/** Commander would take the next flag for the value, so `--by $UNSET --propose` would decide instead of proposing. */
function checkValues(words: readonly string[], program: Command, fix: string[]): void {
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

export const asksForJson = (argv: readonly string[], setting: string | undefined): boolean =>
  beforeDashes(argv).includes("--json") || /^(1|true|yes)$/i.test(setting?.trim() ?? "");

export function parseCommandLine(argv: readonly string[], catalog: Catalog, helpWidth = 100): Parsed {
  const { name, rest, error } = commandWords(argv);
  if (error) return { kind: "error", command: name, error };
  const entry = catalog.commands.find((command) => command.name === name);
  const parser = programFor(name, entry);
  const { program } = parser;
  const help = (): Parsed => ({ kind: "help", command: name, text: helpText(name, program, catalog, helpWidth) });
  if (beforeDashes(rest).some((word) => word === "--help" || word === "-h")) return help();
  const fix = [...name.split(" ").filter(Boolean), "--help"];
  try {
    checkValues(beforeDashes(rest), program, fix);
    const { version, workspace } = program.parse(rest, { from: "user" }).opts();
    if (workspace === "") throw usageError("--workspace <DIR> needs a value.", { fix });
    if (version) return { kind: "version" };
    return entry ? { kind: "call", command: name, input: inputOf(entry, parser, fix), workspace } : help();
  } catch (thrown) {
    return {
      kind: "error",
      command: name,
      error: thrown instanceof CommanderError ? refusal(thrown, program, fix) : (thrown as B2gError),
    };
  }
}
