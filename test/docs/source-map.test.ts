import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";

const listPaths = (page) =>
  [...readFileSync(page, "utf8").matchAll(/`((?:src|test|scripts)\/[^`]*)`/g)].map(([, path]) => path);

test.each(["docs/source-map.md", "docs/architecture.md", "docs/data-model.md"])(
  "every path that %s names exists",
  (page) => {
    const paths = listPaths(page);
    expect(paths).not.toEqual([]);
    expect(paths.filter((path) => !existsSync(path))).toEqual([]);
  },
);

test("the source map has a table row for every folder of src/", () => {
  const page = readFileSync("docs/source-map.md", "utf8");
  const folders = readdirSync("src", { recursive: true })
    .map((name) => `src/${name.replaceAll("\\", "/")}`)
    .filter((path) => statSync(path).isDirectory());
  expect(folders).toContain("src/domain/records");
  expect(folders.filter((folder) => !page.includes(`\n| \`${folder}/\` `))).toEqual([]);
});
