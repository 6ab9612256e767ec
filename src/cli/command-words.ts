// Finds the command's name in a command line, and suggests one when the name is unknown.
import { type B2gError, usageError } from "../domain/common/errors.js";
import { findNearest, suggestChoice } from "../domain/common/suggestion.js";
import { VERBS } from "../service/pipeline/help.js";
import { COMMAND_NAMES, isCommandName } from "../service/registry.js";

/** Commands of earlier releases of the Python tool, and the command that replaces each. */
const RETIRED = new Map([
  ["accept", "curate accept"],
  ["reject", "curate reject"],
  ["filter", "curate filter"],
  ["monitor", "chain --since 30d"],
  ["enrich", "seed --resolve"],
  ["resolve", "seed --resolve"],
  ["reseed", "seed"],
  ["inspect", "read show"],
  ["networks", "build --spec networks.yaml"],
  ["thesaurus", "build --thesaurus thesaurus.json"],
  ["restore", "snapshot restore"],
]);

const listSubcommands = (verb: string): string[] =>
  COMMAND_NAMES.filter((name) => name.startsWith(`${verb} `)).map((name) => name.slice(verb.length + 1));

/** The positions of the first two words that are neither flags nor the workspace. */
function findLeadingWords(argv: readonly string[]): number[] {
  const positions: number[] = [];
  for (let at = 0; at < argv.length && positions.length < 2; at++) {
    if (argv[at] === "--workspace") at++;
    else if (!argv[at].startsWith("-")) positions.push(at);
    else if (!/^(--json|--help|-h|--workspace=.*)$/s.test(argv[at])) break;
  }
  return positions;
}

function explainUnknownVerb(word: string, next: string | undefined): B2gError {
  const replacement = RETIRED.get(word) ?? COMMAND_NAMES.find((name) => name.endsWith(` ${word}`));
  if (replacement)
    return usageError(`There is no command ${word}: use b2g ${replacement}.`, {
      fix: [...replacement.split(" "), "--help"],
    });
  const verbs = Object.keys(VERBS);
  // Prefer a verb that has the next word as a subcommand.
  const withSubcommand = findNearest(
    word,
    verbs.filter((candidate) => isCommandName(`${candidate} ${next}`)),
  );
  const verb = withSubcommand ?? findNearest(word, verbs);
  const meant = withSubcommand ? [withSubcommand, next as string] : verb ? [verb] : [];
  return usageError(`There is no command ${word}. ${suggestChoice(verb ?? word, verbs, "commands")}`, {
    fix: [...meant, "--help"],
  });
}

function explainUnknownSubcommand(verb: string, word: string): B2gError {
  const subcommands = listSubcommands(verb);
  const meant = findNearest(word, subcommands);
  return usageError(`There is no command ${verb} ${word}. ${suggestChoice(word, subcommands, "subcommands")}`, {
    fix: [verb, ...(meant === undefined ? [] : [meant]), "--help"],
  });
}

/** Splits a command line into a name and the other arguments. The name is a command, a group such as `read`, or "". */
export function splitCommand(argv: readonly string[]): { name: string; rest: string[]; error?: B2gError } {
  const positions = findLeadingWords(argv);
  const [verb, word] = positions.map((at) => argv[at]);
  const without = (count: number): string[] => argv.filter((_, at) => !positions.slice(0, count).includes(at));
  if (verb === undefined) return { name: "", rest: [...argv] };
  if (verb === "help") return splitCommand([...without(1), "--help"]);
  if (!Object.hasOwn(VERBS, verb)) return { name: verb, rest: [], error: explainUnknownVerb(verb, word) };
  if (isCommandName(`${verb} ${word}`)) return { name: `${verb} ${word}`, rest: without(2) };
  if (isCommandName(verb) || word === undefined) return { name: verb, rest: without(1) };
  return { name: verb, rest: [], error: explainUnknownSubcommand(verb, word) };
}
