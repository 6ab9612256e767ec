import { homedir } from "node:os";
import { usageError } from "../domain/errors.js";
import { compareSkill, installSkill } from "../exports/skill.js";
import { loadCatalog } from "../service/catalog.js";
import type { Agents } from "../service/ports/agents.js";
import type { CallOptions } from "./host.js";
import { parseCommandLine } from "./parse.js";

export const createAgents = (setting: CallOptions): Agents => ({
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

  serve: async () => (await import("./mcp.js")).serveMcp(setting),
});
