import { type B2gError, usageError } from "../domain/common/errors.js";
import { nearest, suggestion } from "../domain/common/suggestion.js";
import { VERBS } from "../service/pipeline/help.js";
import { COMMAND_NAMES, isCommandName } from "../service/registry.js";

/** Verbs of earlier releases of the Python tool, and what does their work now. */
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

const subcommandsOf = (verb: string): string[] =>
  COMMAND_NAMES.filter((name) => name.startsWith(`${verb} `)).map((name) => name.slice(verb.length + 1));

/** The positions of the first two words that are neither flags nor the workspace. */
function leadingWords(argv: readonly string[]): number[] {
  const positions: number[] = [];
  for (let at = 0; at < argv.length && positions.length < 2; at++) {
    if (argv[at] === "--workspace") at++;
    else if (!argv[at].startsWith("-")) positions.push(at);
    else if (!/^(--json|--help|-h|--workspace=.*)$/s.test(argv[at])) break;
  }
  return positions;
}

function unknownVerb(word: string, next: string | undefined): B2gError {
  const present = RETIRED.get(word) ?? COMMAND_NAMES.find((name) => name.endsWith(` ${word}`));
  if (present)
    return usageError(`There is no command ${word}: use b2g ${present}.`, { fix: [...present.split(" "), "--help"] });
  const verbs = Object.keys(VERBS);
  // The word after it may tell which verb was meant.
  const fitting = nearest(
    word,
    verbs.filter((candidate) => isCommandName(`${candidate} ${next}`)),
  );
  const verb = fitting ?? nearest(word, verbs);
  const meant = fitting ? [fitting, next as string] : verb ? [verb] : [];
  return usageError(`There is no command ${word}. ${suggestion(verb ?? word, verbs, "commands")}`, {
    fix: [...meant, "--help"],
  });
}

function unknownSubcommand(verb: string, word: string): B2gError {
  const subcommands = subcommandsOf(verb);
  const meant = nearest(word, subcommands);
  return usageError(`There is no command ${verb} ${word}. ${suggestion(word, subcommands, "subcommands")}`, {
    fix: [verb, ...(meant === undefined ? [] : [meant]), "--help"],
  });
}

/** Splits a command line into its command (a group's verb, or "" for none) and the rest. */
export function commandWords(argv: readonly string[]): { name: string; rest: string[]; error?: B2gError } {
  const positions = leadingWords(argv);
  const [verb, word] = positions.map((at) => argv[at]);
  const without = (count: number): string[] => argv.filter((_, at) => !positions.slice(0, count).includes(at));
  if (verb === undefined) return { name: "", rest: [...argv] };
  if (verb === "help") return commandWords([...without(1), "--help"]);
  if (!Object.hasOwn(VERBS, verb)) return { name: verb, rest: [], error: unknownVerb(verb, word) };
  if (isCommandName(`${verb} ${word}`)) return { name: `${verb} ${word}`, rest: without(2) };
  if (isCommandName(verb) || word === undefined) return { name: verb, rest: without(1) };
  return { name: verb, rest: [], error: unknownSubcommand(verb, word) };
}
