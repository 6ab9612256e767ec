// Installs the package each way that users do, outside the checkout, and runs the whole cycle with it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const root = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), "b2g instalación "));
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(B2G_|OPENALEX_|npm_config_(local_)?prefix)/.test(name),
);
const run = (program, args, cwd) =>
  execFileSync(program, args, { cwd, env: Object.fromEntries(inherited), encoding: "utf8" });
const npm = (cwd, ...args) =>
  run(process.execPath, [process.env.npm_execpath, "--no-audit", "--no-fund", "--loglevel=error", ...args], cwd);

function project(name) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  return folder;
}

function cycle(link, installed, folder) {
  // On Windows the link is a batch file, which only a shell runs.
  const [program, ...first] =
    process.platform === "win32" ? [process.execPath, join(installed, "dist", "b2g.cjs")] : [link];
  const b2g = (...args) => JSON.parse(run(program, [...first, ...args, "--json"], folder)).data;
  b2g("init", "--example");
  assert(b2g("seed", "--equation", "the").papers_added > 0);
  assert(b2g("chain").new_candidates > 0);
  b2g("curate", "apply", b2g("curate", "dump").csv_path);
  b2g("build");
  assert(b2g("read", "clusters").clusters.length > 1);
  for (const format of ["html", "prisma", "bibtex"])
    assert(b2g("export", "--format", format).files_written.every(existsSync));
  assert(b2g("seed", "--from-file", join("exports", "papers.bib")).duplicates > 0);
  b2g("snapshot", "create");
  assert(existsSync(b2g("skill", "add", "--project").skill_md));
  assert(b2g("validate").valid);
}

const TYPED_USE = `import { run } from "bib2graph";
const envelope = await run("read list", { limit: 2 });
if (!envelope.ok) throw new Error(envelope.error.message);
const count: number = envelope.data.count;
console.log(count > 2 && envelope.data.papers.length);
// @ts-expect-error: there is no such input
export const wrong = () => run("read list", { limt: 2 });
`;

function installLocally(name, source) {
  const folder = project(name);
  npm(folder, "install", source);
  cycle(join(folder, "node_modules", ".bin", "b2g"), join(folder, "node_modules", "bib2graph"), folder);
  writeFileSync(join(folder, "use.ts"), TYPED_USE);
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  run(process.execPath, [compiler, "--strict", "--module", "nodenext", "use.ts"], folder);
  assert.equal(run(process.execPath, ["use.js"], folder), "2\n");
  console.log(`${name}: the cycle and the typed library work`);
}

try {
  npm(root, "pack", "--pack-destination", scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  installLocally("tarball", tarball);

  const prefix = project("prefix");
  npm(scratch, "install", "--global", "--prefix", prefix, tarball);
  cycle(join(prefix, "bin", "b2g"), join(prefix, "node_modules", "bib2graph"), project("global"));
  console.log("global: the cycle works");

  installLocally("git", `git+${pathToFileURL(root)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
