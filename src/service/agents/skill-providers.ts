import * as z from "zod";
import { defineQuery, NO_WORKSPACE } from "../pipeline/command.js";
import { DEFAULT_PROVIDER, PROVIDER_NAMES, PROVIDERS } from "./providers.js";

export default defineQuery({
  name: "skill providers",
  summary: "List the agents that the skill can be installed for",
  examples: ["b2g skill providers"],
  input: z.object({}),
  output: z.object({
    providers: z.array(
      z.object({
        name: z.string(),
        default: z.boolean(),
        description: z.string(),
        project_root: z.string(),
        user_root: z.string(),
      }),
    ),
    default_provider: z.string(),
  }),
  effects: NO_WORKSPACE,

  run: async () => ({
    providers: PROVIDER_NAMES.map((name) => ({
      name,
      default: name === DEFAULT_PROVIDER,
      description: PROVIDERS[name].description,
      project_root: PROVIDERS[name].project,
      user_root: `~/${PROVIDERS[name].user}`,
    })),
    default_provider: DEFAULT_PROVIDER,
  }),
});
