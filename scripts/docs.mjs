// Writes the pages that derive from the command declarations. With --check it only says which are out of date.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { run } from "../dist/library.cjs";
import { llmsText } from "./docs/llms.mjs";
import { listPromises } from "./docs/promises.mjs";
import { commandPages, errorTables, referencePage } from "./docs/reference.mjs";

const PROMISES = "test/contract/promises.txt";
const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");

const { data: schema } = await run("schema");
// Lines are added to this file and never removed, so test/contract fails if a released flag or key goes away.
const promised = new Set([...read(PROMISES).split("\n").filter(Boolean), ...listPromises(schema)]);

const pages = {
  "docs/reference.md": referencePage(schema),
  "skill/references/commands.md": `# Commands\n\n${commandPages(schema, "##")}`,
  "skill/references/errors.md": `# Errors\n\n${errorTables(schema)}`,
  "llms.txt": llmsText(schema, read("README.md")),
  [PROMISES]: `${[...promised].sort().join("\n")}\n`,
};

for (const [path, text] of Object.entries(pages)) {
  if (read(path) === text) continue;
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else {
    console.error(`${path} is out of date. Run: npm run build && npm run docs`);
    process.exitCode = 1;
  }
}
