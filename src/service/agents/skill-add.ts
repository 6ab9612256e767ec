import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { defineChange, NO_WORKSPACE } from "../pipeline/command.js";
import { toFlags } from "../pipeline/command-line.js";
import type { Context } from "../pipeline/context.js";
import { choice, toggle } from "../pipeline/flags.js";
import { DEFAULT_PROVIDER, PROVIDER_NAMES, PROVIDERS } from "./providers.js";

const input = z.object({
  provider: choice(PROVIDER_NAMES, "The agent").default(DEFAULT_PROVIDER),
  user: toggle("Install under the home folder; this is the default"),
  project: toggle("Install under the current directory"),
  force: toggle("Replace a copy that differs"),
});

const output = z.object({
  install_path: z.string(),
  scope: z.enum(["user", "project"]),
  provider: z.string(),
  installed: z.boolean(),
  already_present: z.boolean(),
  skill_md: z.string(),
  reference_dir: z.string(),
  how_to: z.string(),
});

/** Works out where the skill goes. Throws if a different copy is there and `--force` is not given. */
async function plan(
  { provider, project, force }: z.output<typeof input>,
  { ports }: Context,
): Promise<z.output<typeof output>> {
  const scope = project ? "project" : "user";
  const folder = ports.host.resolvePath(
    project ? "." : await ports.agents.home(),
    PROVIDERS[provider][scope],
    "bib2graph",
  );
  const copy = await ports.agents.compareSkill(folder);
  if (copy === "different" && !force) {
    throw usageError(
      `${folder} holds a different copy of the skill: another release's, or an edited one. --force replaces it.`,
      {
        fix: ["skill", "add", ...toFlags({ provider, project, force: true })],
      },
    );
  }
  return {
    install_path: folder,
    scope,
    provider,
    installed: false,
    already_present: copy === "same",
    skill_md: ports.host.resolvePath(folder, "SKILL.md"),
    reference_dir: ports.host.resolvePath(folder, "references"),
    how_to: "Restart the agent and ask it for a literature review, or have it read skill_md now.",
  };
}

export default defineChange({
  name: "skill add",
  summary: "Install the skill that teaches an agent to run a review",
  examples: ["b2g skill add --project", "b2g skill add --provider agents"],
  input,
  output,
  effects: { ...NO_WORKSPACE, destructive: true },

  check({ user, project }) {
    if (user && project)
      throw usageError("--user and --project exclude each other. Give one.", { fix: ["skill", "add", "--help"] });
  },

  preview: plan,

  async run(flags, context) {
    const data = await plan(flags, context);
    if (data.already_present) return data;
    await context.ports.agents.installSkill(data.install_path);
    return { ...data, installed: true };
  },
});
