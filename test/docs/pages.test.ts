import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../dist/library.cjs";
import { splitCommandLine } from "../support/binary.js";
import { publishedSchema } from "../support/contract.js";

const pagesIn = (folder) =>
  readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : []));
const PAGES = ["README.md", "llms.txt", ...pagesIn("docs"), ...pagesIn("skill")];
const textOf = (page) => readFileSync(page, "utf8");

test.each(PAGES)("%s links only to files that exist", (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
    join(dirname(page), target),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});

test.each(PAGES)("%s links only to headings that exist", (page) => {
  const anchorsOf = (file) =>
    [...textOf(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)\)/g)].filter(
    ([, file, anchor]) => !anchorsOf(file ? join(dirname(page), file) : page).includes(anchor),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(PAGES)("every command line in a block of %s is a valid call", async (page) => {
  const refused = [];
  const blocks = (textOf(page).match(/^```.*?^```/gms) ?? []).join("\n");
  for (const [line] of blocks.matchAll(/^b2g [a-z]+(?:'[^']*'|"[^"]*"|[^\n<>|#&])*/gm)) {
    const { error } = await run("schema plan", { command: splitCommandLine(line) });
    if (error) refused.push(`${line}: ${error.message}`);
  }
  expect(refused).toEqual([]);
});

test("the README lists every page of the manual", () => {
  expect(pagesIn("docs").filter((page) => !textOf("README.md").includes(`(${page.replaceAll("\\", "/")})`))).toEqual(
    [],
  );
});

test("the skill says what to do about every subcode", async () => {
  const { subcodes } = await publishedSchema();
  expect(subcodes.filter(({ subcode }) => !textOf("skill/SKILL.md").includes(subcode))).toEqual([]);
});
