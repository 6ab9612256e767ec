import * as z from "zod";
import { type ErrorCode, EXIT_CODES, SUBCODES, usageError } from "../../domain/common/errors.js";
import { suggestChoice } from "../../domain/common/suggestion.js";
import { getNextSteps, STATES } from "../../domain/records/cycle.js";
import { defineQuery, NO_WORKSPACE } from "../pipeline/command.js";
import { CONTRACT_VERSION } from "../pipeline/envelope.js";
import { texts, toggle } from "../pipeline/flags.js";
import type { CommandEntry } from "../pipeline/help.js";
import { ENVIRONMENT, VERBS } from "../pipeline/help.js";
import { buildSchemaOutput } from "./schema-output.js";

const MEANINGS: Record<Exclude<ErrorCode, "B2G_ERROR">, string> = {
  USAGE_ERROR: "The command line is wrong, or there is no workspace. A fault in b2g is exit 1 too, as B2G_ERROR.",
  DATA_ERROR: "An input is missing or malformed, a paper is unknown, or the library fails a check.",
  DEPENDENCY_ERROR: "DuckDB's binary will not load, or Node is too old.",
  NETWORK_ERROR: "An index did not deliver; see the subcode. The library is unchanged, and the same command resumes.",
  STORE_ERROR: "The library is locked, damaged or too new, or a file cannot be written.",
  INTERRUPTED: "Ctrl-C. The library is unchanged, and fetched pages are kept.",
};

const SURFACE =
  "Ten cycle verbs (init, seed, chain, curate, build, read, export, snapshot, status, validate) and two meta commands " +
  "(skill, schema). --json and --workspace DIR go anywhere on the line. An input key max_results is the flag --max-results. " +
  "b2g schema --brief lists the commands; b2g COMMAND --help explains one, and b2g schema COMMAND adds its JSON Schemas; " +
  "b2g schema plan -- COMMAND predicts a call; b2g skill add installs the workflow.";

const ENTERED_BY = {
  SEEDED: ["seed"],
  FORAGED: ["chain"],
  FILTERED: ["curate filter", "snapshot restore --from-corpus"],
  BUILT: ["build"],
  MONITORED: ["chain --since"],
};

/** The command with this name, or else all the commands under this verb. */
function findCommands(commands: CommandEntry[], name: string): CommandEntry[] {
  const exact = commands.filter((entry) => entry.name === name);
  const matches = exact.length > 0 ? exact : commands.filter((entry) => entry.name.startsWith(`${name} `));
  if (matches.length > 0) return matches;
  const names = commands.map((entry) => entry.name);
  throw usageError(`There is no command ${name}. ${suggestChoice(name, names, "commands")}`, { fix: ["schema"] });
}

export default defineQuery({
  name: "schema",
  summary: "Describe every command for programs: flags, JSON Schemas, effects, errors",
  examples: ["b2g schema --brief --json", "b2g schema read top --json"],
  input: z.object({
    command: texts("COMMAND", "Only this command, or this verb's commands").optional().meta({ positional: true }),
    brief: toggle("One line on each command, with the names of its flags; start here"),
  }),
  get output() {
    return buildSchemaOutput();
  },
  effects: NO_WORKSPACE,

  async run({ command: words, brief }, context) {
    const { commands, envelope } = await context.commands.catalog();
    const chosen = words ? findCommands(commands, words.join(" ")) : commands;
    if (brief) {
      const lines = chosen.map(({ name, summary, flags }) => ({
        name,
        summary,
        flags: flags.map((flag) => flag.name),
      }));
      return { contract_version: CONTRACT_VERSION, brief, surface_summary: SURFACE, commands: lines };
    }
    if (words) return { contract_version: CONTRACT_VERSION, commands: chosen };
    return {
      contract_version: CONTRACT_VERSION,
      surface_summary: SURFACE,
      envelope_schema: envelope,
      environment: Object.entries(ENVIRONMENT).map(([name, meaning]) => ({ name, meaning })),
      exit_codes: [
        { code: 0, name: "OK", meaning: "Done." },
        ...Object.entries(MEANINGS).map(([name, meaning]) => ({ code: EXIT_CODES[name as ErrorCode], name, meaning })),
      ],
      subcodes: Object.entries(SUBCODES).map(([subcode, rule]) => ({
        subcode,
        exit_code: EXIT_CODES[rule.code],
        ...rule,
      })),
      cycle: {
        verbs: Object.entries(VERBS).map(([name, summary]) => ({ name, summary })),
        states: [null, ...STATES].map((state) => ({
          state,
          entered_by: state === null ? ["init"] : ENTERED_BY[state],
          next_best_action: getNextSteps(state).action,
        })),
      },
      commands,
    };
  },
});
