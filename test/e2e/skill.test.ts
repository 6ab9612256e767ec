import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scratch } from "../support/folders.js";
import { Review } from "../support/review.js";

function project() {
  const home = new Review(scratch());
  return { home, here: new Review(scratch(), { HOME: home.root, USERPROFILE: home.root }) };
}

test.each([
  ["claude-code", ".claude/skills", ".claude/skills"],
  ["opencode", ".opencode/skills", ".config/opencode/skills"],
  ["agents", ".agents/skills", ".agents/skills"],
])("%s finds the skill where it looks", async (provider, inProject, inHome) => {
  const { home, here } = project();
  expect((await here.ok("skill", "add", "--provider", provider)).install_path).toBe(home.path(inHome, "bib2graph"));
  const data = await here.ok("skill", "add", "--provider", provider, "--project");
  expect(data).toMatchObject({
    installed: true,
    scope: "project",
    skill_md: here.path(inProject, "bib2graph", "SKILL.md"),
  });
  expect(existsSync(data.reference_dir)).toBe(true);
  expect((await here.ok("skill", "providers")).providers).toContainEqual(
    expect.objectContaining({ name: provider, project_root: inProject }),
  );
});

test("SKILL.md follows the skill format", async () => {
  const { here } = project();
  await here.ok("skill", "add", "--project");
  const text = here.read(".claude/skills/bib2graph/SKILL.md");
  const { name, description } = parse(text.split("---\n")[1]);
  expect(name).toBe("bib2graph");
  expect(description.length).toBeLessThanOrEqual(1024);
  expect(text.split("\n").length).toBeLessThan(500);
});

test("an edited copy is replaced only with --force", async () => {
  const { here } = project();
  const skill = ".claude/skills/bib2graph/SKILL.md";
  await here.ok("skill", "add", "--project");
  expect(await here.ok("skill", "add", "--project")).toMatchObject({ installed: false, already_present: true });
  here.put(skill, "mine");
  expect((await here.fails(1, "skill", "add", "--project")).fix_command).toContain("--force");
  expect(here.read(skill)).toBe("mine");
  await here.ok("skill", "add", "--project", "--force");
  expect(here.read(skill)).toContain("name: bib2graph");
});
