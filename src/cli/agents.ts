import { homedir } from "node:os";
import { usageError } from "../domain/common/errors.js";
import { compareSkill, installSkill } from "../exports/agents/skill.js";
import type { ServerOptions } from "../server/options.js";
import type { Agents } from "../service/agents/ports.js";
import { loadCommandList } from "./command-list.js";
import type { CallOptions } from "./host.js";
import { parseCommandLine } from "./parse.js";

/** What the `skill` and `schema plan` commands need: the skill's files, the argument parser and the MCP server. */
export const createAgents = (options: CallOptions, server: ServerOptions): Agents => ({
  home: async () => options.env[process.platform === "win32" ? "USERPROFILE" : "HOME"] || homedir(),
  compareSkill: async (folder) => compareSkill(folder),
  installSkill: async (folder) => installSkill(folder),

  async parse(argv) {
    const parsed = parseCommandLine(argv, await loadCommandList());
    if (parsed.kind === "call") return parsed;
    if (parsed.kind === "error") throw parsed.error;
    throw usageError("That line only prints help, so it has no plan. Name a whole command after --.", {
      fix: ["schema", "plan", "--help"],
    });
  },

  serve: async () => (await import("../server/mcp.js")).serveMcp(server),
});
