/** Where each agent looks for skills: under a project, and under the home folder. */
export const PROVIDERS = {
  "claude-code": { description: "Claude Code", project: ".claude/skills", user: ".claude/skills" },
  opencode: { description: "OpenCode", project: ".opencode/skills", user: ".config/opencode/skills" },
  agents: {
    description: "Agents that read the shared .agents folder, such as Codex, Gemini CLI and Cursor",
    project: ".agents/skills",
    user: ".agents/skills",
  },
};

export type Provider = keyof typeof PROVIDERS;
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as [Provider, ...Provider[]];
export const DEFAULT_PROVIDER: Provider = "claude-code";
