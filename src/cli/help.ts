import type { Command } from "commander";
import { ENVIRONMENT, VERBS } from "../service/pipeline/help.js";
import type { CommandInfo } from "./command-list.js";

const TAGLINE = "Literature reviews from the command line: search, chain, screen, map, report.";
const FIRST_STEPS = [
  "b2g init my-review && cd my-review",
  `b2g seed --equation "'peat bog' AND carbon"`,
  "b2g build",
  "b2g read clusters",
];
const FOOTER = [
  "No network? b2g init tour --example makes a fictional review that runs offline.",
  "Agents: b2g schema describes every command, and b2g skill add installs the workflow.",
  "Exit codes: 0 done, 1 usage, 2 data, 3 dependency, 4 network, 5 store, 130 interrupted.",
];

const formatSection = (title: string, lines: readonly string[]): string =>
  `${title}:\n${lines.map((line) => `  ${line}`).join("\n")}\n`;

function formatEnvironment(program: Command, width: number, names: readonly string[]): string {
  const helper = program.createHelp();
  helper.prepareContext({ helpWidth: width });
  const longest = Math.max(...names.map((name) => name.length));
  return `Environment:\n${names.map((name) => helper.formatItem(name, longest, ENVIRONMENT[name], helper)).join("\n")}\n`;
}

function formatCommandHelp(program: Command, entry: CommandInfo, width: number): string[] {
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
    entry.effects.network === "never"
      ? []
      : [
          formatEnvironment(program, width, [
            "OPENALEX_API_KEY",
            "OPENALEX_BASE_URL",
            "NCBI_API_KEY",
            "S2_API_KEY",
            "B2G_MAILTO",
          ]),
        ];
  return [program.helpInformation(), ...network, formatSection("Examples", entry.examples)];
}

/** The help of a command or of a group such as `read`. An empty name gives the help of the whole tool. */
export function formatHelp(name: string, program: Command, commands: readonly CommandInfo[], width: number): string {
  program.configureHelp({ helpWidth: width, subcommandTerm: (command) => command.name() });
  const entry = commands.find((command) => command.name === name);
  const subcommands = commands.filter((command) => command.name.startsWith(`${name} `));
  for (const subcommand of subcommands)
    program.command(subcommand.name.slice(name.length + 1)).description(subcommand.summary);
  if (entry) return formatCommandHelp(program, entry, width).join("\n");
  program.usage("<command> [options]");
  if (name !== "") {
    const examples = subcommands.map((subcommand) => subcommand.examples[0]);
    return [program.description(`${VERBS[name]}.`).helpInformation(), formatSection("Examples", examples)].join("\n");
  }
  for (const [verb, summary] of Object.entries(VERBS)) program.command(verb).description(summary);
  return [
    program.description(TAGLINE).helpInformation(),
    formatEnvironment(program, width, Object.keys(ENVIRONMENT)),
    formatSection("Examples", FIRST_STEPS),
    `${FOOTER.join("\n")}\n`,
  ].join("\n");
}
