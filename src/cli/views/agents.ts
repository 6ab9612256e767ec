// Views of the `schema` and `skill` commands.
import { describeFlag } from "../program.js";
import type { View } from "./common.js";

export const schema: View<"schema"> = (data, terminal) => {
  if ("brief" in data)
    return [data.commands.map(({ name, summary, flags }) => `${name}: ${summary}. ${flags.join(" ")}`)];
  const { commands, exit_codes = [], subcodes = [] } = data;
  const [only] = commands;
  if (commands.length === 1) {
    return [
      `${terminal.style("bold", only.name)}: ${only.summary}.`,
      terminal.facts(only.flags.map((flag) => [[flag.name, flag.value].filter(Boolean).join(" "), describeFlag(flag)])),
      terminal.facts(Object.entries(only.effects).map(([effect, value]) => [effect, value ?? "none"])),
      terminal.next(`b2g schema ${only.name} --json`),
    ];
  }
  return [
    terminal.table(
      ["Command", "Workspace", "Network", "Enters", { title: "Summary", elastic: true }],
      commands.map(({ name, effects, summary }) => [
        name,
        effects.workspace,
        effects.network,
        effects.transition,
        summary,
      ]),
    ),
    terminal.table(
      ["Exit", "Code", { title: "Meaning", elastic: true }],
      exit_codes.map(({ code, name, meaning }) => [code, name, meaning]),
    ),
    terminal.table(
      ["Exit", "Subcode", { title: "What to do", elastic: true }],
      subcodes.map(({ exit_code, subcode, action }) => [exit_code, subcode, action]),
    ),
    terminal.next("b2g schema --brief"),
  ];
};

export const plan: View<"schema plan"> = ({ command, actor, steps, audit }, terminal) => [
  terminal.table(
    ["Step", "Presence", { title: "Why", elastic: true }],
    steps.map(({ step, presence, reason }) => [step, presence, reason]),
  ),
  terminal.facts([
    ["Command", command],
    ["Actor", actor ?? "none: --by was not given"],
    ["Logged", audit.records.join(", ") || "nothing"],
    ["Never logged", audit.omits.join("; ")],
  ]),
];

export const add: View<"skill add"> = (data, terminal) => [
  `${data.already_present ? "The skill is already in" : data.preview ? "Would install the skill in" : "Installed the skill in"} ${terminal.path(data.install_path)}`,
  !data.preview && "Restart the agent, then ask it for a literature review.",
];

export const providers: View<"skill providers"> = (data, terminal) => [
  terminal.table(
    ["Provider", "With --project", "Otherwise", { title: "For", elastic: true }],
    data.providers.map((provider) => [provider.name, provider.project_root, provider.user_root, provider.description]),
  ),
  terminal.next(`b2g skill add --provider ${data.default_provider}`),
];

/** Prints nothing, because standard output carries the MCP messages. */
export const serve: View<"skill serve"> = () => [];
