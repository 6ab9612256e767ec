// Copies the agent skill that ships with the package into a folder, and checks an installed copy.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../disk/atomic.js";
import type { SkillCopy } from "../../service/agents/ports.js";

// This code runs from dist/, which is next to the package's skill/ folder.
const PACKAGED_SKILL = join(import.meta.dirname, "..", "skill");

/** Lists the skill's files. SKILL.md comes last, so that agents do not load a skill whose install was interrupted. */
const listSkillFiles = (): string[] => [
  ...readdirSync(join(PACKAGED_SKILL, "references")).map((name) => join("references", name)),
  "SKILL.md",
];

export function compareSkill(folder: string): SkillCopy {
  const present = listSkillFiles().filter((name) => existsSync(join(folder, name)));
  if (present.some((name) => !readFileSync(join(folder, name)).equals(readFileSync(join(PACKAGED_SKILL, name)))))
    return "different";
  return present.length === listSkillFiles().length ? "same" : "absent";
}

export function installSkill(folder: string): void {
  for (const name of listSkillFiles()) writeAtomically(join(folder, name), readFileSync(join(PACKAGED_SKILL, name)));
}
