import { homedir } from "node:os";
import { usageError } from "../domain/common/errors.js";
import { compareSkill, installSkill } from "../exports/agents/skill.js";
import type { ServerOptions } from "../server/options.js";
import type { Agents } from "../service/agents/ports.js";
import { loadCatalog } from "../service/catalog.js";
import type { CallOptions } from "./host.js";
import { parseCommandLine } from "./parse.js";

export const createAgents = (setting: CallOptions, server: ServerOptions): Agents => ({
  home: async () => setting.env[process.platform === "win32" ? "USERPROFILE" : "HOME"] || homedir(),
  compareSkill: async (folder) => compareSkill(folder),
  installSkill: async (folder) => installSkill(folder),

  async parse(argv) {
    const parsed = parseCommandLine(argv, await loadCatalog());
    if (parsed.kind === "call") return parsed;
    if (parsed.kind === "error") throw parsed.error;
    throw usageError("That line only prints help, so it has no plan. Name a whole command after --.", {
      fix: ["schema", "plan", "--help"],
    });
  },

  serve: async () => (await import("../server/mcp.js")).serveMcp(server),
});
