import type { Command } from "commander";
import type { Catalog, CommandEntry } from "../service/pipeline/help.js";
import { ENVIRONMENT, VERBS } from "../service/pipeline/help.js";

const TAGLINE = "Literature reviews from the command line: search, chain, screen, map, report.";
const FIRST_STEPS = [
  "b2g init my-review && cd my-review",
  "b2g seed --equation '\"peat bog\" AND carbon'",
  "b2g build",
  "b2g read clusters",
];
const CLOSING = [
  "No network? b2g init tour --example makes a fictional review that runs offline.",
  "Agents: b2g schema describes every command, and b2g skill add installs the workflow.",
  "Exit codes: 0 done, 1 usage, 2 data, 3 dependency, 4 network, 5 store, 130 interrupted.",
];

const section = (title: string, lines: readonly string[]): string =>
  `${title}:\n${lines.map((line) => `  ${line}`).join("\n")}\n`;

function environment(program: Command, width: number, names: readonly string[]): string {
  const helper = program.createHelp();
  helper.prepareContext({ helpWidth: width });
  const longest = Math.max(...names.map((name) => name.length));
  return `Environment:\n${names.map((name) => helper.formatItem(name, longest, ENVIRONMENT[name], helper)).join("\n")}\n`;
}

function commandHelp(program: Command, entry: CommandEntry, width: number): string[] {
  const names = entry.flags
    .filter((flag) => flag.positional)
    .map(({ name, required, repeats }) => {
      const word = repeats ? `${name}...` : name;
      return required ? word : `[${word}]`;
    });
  program
    .usage(["[options]", ...names].join(" "))
    .description([`${entry.summary}.`, entry.details].filter(Boolean).join("\n\n"));
  const network =
    entry.effects.network === "never" ? [] : [environment(program, width, ["OPENALEX_API_KEY", "OPENALEX_BASE_URL"])];
  return [program.helpInformation(), ...network, section("Examples", entry.examples)];
}

/** The help of a command, of a group such as `read`, or with an empty name of the whole tool. */
export function helpText(name: string, program: Command, catalog: Catalog, width: number): string {
  program.configureHelp({ helpWidth: width, subcommandTerm: (command) => command.name() });
  const entry = catalog.commands.find((command) => command.name === name);
  const members = catalog.commands.filter((command) => command.name.startsWith(`${name} `));
  for (const member of members) program.command(member.name.slice(name.length + 1)).description(member.summary);
  if (entry) return commandHelp(program, entry, width).join("\n");
  program.usage("<command> [options]");
  if (name !== "") {
    const examples = members.map((member) => member.examples[0]);
    return [program.description(`${VERBS[name]}.`).helpInformation(), section("Examples", examples)].join("\n");
  }
  for (const [verb, summary] of Object.entries(VERBS)) program.command(verb).description(summary);
  return [
    program.description(TAGLINE).helpInformation(),
    environment(program, width, Object.keys(ENVIRONMENT)),
    section("Examples", FIRST_STEPS),
    `${CLOSING.join("\n")}\n`,
  ].join("\n");
}
