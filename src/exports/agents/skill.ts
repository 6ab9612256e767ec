import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../disk/atomic.js";
import type { SkillCopy } from "../../service/agents/ports.js";

// The bundle is in dist/, beside the package's skill/.
const PACKAGED = join(import.meta.dirname, "..", "skill");

/** SKILL.md comes last: without it, an interrupted install is no skill at all. */
const skillFiles = (): string[] => [
  ...readdirSync(join(PACKAGED, "references")).map((name) => join("references", name)),
  "SKILL.md",
];

export function compareSkill(folder: string): SkillCopy {
  const present = skillFiles().filter((name) => existsSync(join(folder, name)));
  if (present.some((name) => !readFileSync(join(folder, name)).equals(readFileSync(join(PACKAGED, name)))))
    return "different";
  return present.length === skillFiles().length ? "same" : "absent";
}

export function installSkill(folder: string): void {
  for (const name of skillFiles()) writeAtomically(join(folder, name), readFileSync(join(PACKAGED, name)));
}
