// Packs the package once, installs it outside the checkout in each way that users do, and runs a review with it.
// The tarball is run under this Node and under each other one that is named:
//   npm run test:install -- --node /opt/node22/bin/node --node /opt/node24/bin/node
// B2G_TEST_NODES names them too, separated as in PATH. With --tarball FILE, that file is tried and dist/ is left alone.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { writeWorks } from "../bench/formats.mjs";
import { fictionalWorks } from "../bench/works.mjs";
import { reviewExample, reviewExport } from "./install/cycles.mjs";

/** The versions that the README promises. Those that were not tried are named at the end. */
const SUPPORTED = ["20.19", "22", "24"];

const root = resolve(import.meta.dirname, "..");
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(B2G_|OPENALEX_|npm_config_(local_)?prefix)/.test(name)),
);

// Only npm uses the network, and reading extra certificates can take Node longer than a command's own work.
const { NODE_EXTRA_CA_CERTS, ...offlineEnv } = env;

const { values: flags } = parseArgs({
  options: { node: { type: "string", multiple: true, default: [] }, tarball: { type: "string" } },
});
const resolveArgument = (path) => resolve(process.env.INIT_CWD ?? ".", path);

/** Runs a program and returns its output. Anything on standard error, such as a warning of Node's, is a failure. */
function run(program, args, cwd, { allowStderr = false, env = offlineEnv } = {}) {
  const { status, signal, error, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  if (status === 0 && (allowStderr || stderr === "")) return stdout;
  throw new Error(`${program} ${args.join(" ")}: ${error?.message ?? `exit ${signal ?? status}\n${stdout}${stderr}`}`);
}

function npm(cwd, ...args) {
  const quiet = ["--no-audit", "--no-fund", "--loglevel=error", "--prefer-offline"];
  run(process.execPath, [process.env.npm_execpath, ...quiet, ...args], cwd, { allowStderr: true, env });
}

/** This Node and the named ones, as a map from version to binary. */
function findNodes() {
  const named = [...flags.node, ...(process.env.B2G_TEST_NODES ?? "").split(delimiter)].filter(Boolean);
  const paths = [process.execPath, ...named.map(resolveArgument)];
  return new Map(paths.map((path) => [run(path, ["-p", "process.versions.node"], root).trim(), path]));
}

const nodes = findNodes();
const scratch = mkdtempSync(join(tmpdir(), "b2g instalación "));

function createProject(name) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  return folder;
}

/** A real Web of Science export if the real data is there, or else a fictional one of the same size. */
function findExport() {
  const shared = process.env.B2G_SHARED ?? join(root, "..", "shared");
  const real = resolve(shared, "corpora", "exports", "wos-plaintext", "bit-patterned-media.txt");
  if (existsSync(real)) return { file: real, description: `the real export ${basename(real)}` };
  const file = join(scratch, "savedrecs.txt");
  writeWorks(file, "wos", fictionalWorks(500));
  return { file, description: "a fictional export (the real data was not found)" };
}

/** A function that runs a command in `folder` and returns its `data`. */
const createRunner =
  ([program, ...first], folder) =>
  (...args) =>
    JSON.parse(run(program, [...first, ...args, "--json"], folder)).data;

/** How to start the `b2g` that npm linked. On Windows the link is a batch file, which only a shell runs. */
const viaLink = (link, installed) =>
  process.platform === "win32" ? [process.execPath, join(installed, "dist", "b2g.cjs")] : [link];

const TYPED_USE = `import { run } from "bib2graph";
const envelope = await run("read list", { limit: 2 });
if (!envelope.ok) throw new Error(envelope.error.message);
const count: number = envelope.data.count;
console.log(count > 2 && envelope.data.papers.length);
// @ts-expect-error: there is no such input
export const wrong = () => run("read list", { limt: 2 });
`;

function installLocally(name, source) {
  const folder = createProject(name);
  npm(folder, "install", source);
  const modules = join(folder, "node_modules");
  reviewExample(createRunner(viaLink(join(modules, ".bin", "b2g"), join(modules, "bib2graph")), folder));
  writeFileSync(join(folder, "use.ts"), TYPED_USE);
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  run(process.execPath, [compiler, "--strict", "--module", "nodenext", "use.ts"], folder);
  assert.equal(run(process.execPath, ["use.js"], folder), "2\n");
  console.log(`${name}: the example review and the typed library work`);
  return folder;
}

function installGlobally(tarball) {
  const prefix = createProject("prefix");
  npm(scratch, "install", "--global", "--prefix", prefix, tarball);
  const command = viaLink(join(prefix, "bin", "b2g"), join(prefix, "node_modules", "bib2graph"));
  reviewExample(createRunner(command, createProject("global")));
  console.log("global: the example review works");
}

/** Stopping a busy command relies on a function of Node's that is not public, so it is tried on each version. */
function interruptBusyCommand([node, binary], cwd) {
  const args = [
    "--require",
    join(root, "test", "support", "busy.cjs"),
    binary,
    "curate",
    "filter",
    "--retracted",
    "--json",
  ];
  const busy = { ...offlineEnv, BUSY_AT: "BEGIN", BUSY_SIGNAL: "SIGTERM" };
  const { status, stdout } = spawnSync(node, args, { cwd, env: busy, timeout: 120_000, killSignal: "SIGKILL" });
  assert.equal(status, 130, `${node} does not stop a busy command`);
  assert.equal(JSON.parse(stdout).error.code, "INTERRUPTED");
}

/** Runs the package that is installed in `project` under every Node, and compares the results. */
function tryEachNode(project) {
  const dist = join(project, "node_modules", "bib2graph", "dist");
  const { file, description } = findExport();
  let expected;
  for (const [version, node] of nodes) {
    const command = [node, join(dist, "b2g.cjs")];
    run(node, [join(import.meta.dirname, "install", "load-all.cjs"), dist], project);
    assert.equal(run(node, ["use.js"], project), "2\n");
    if (process.platform !== "win32") interruptBusyCommand(command, project);
    if (node !== process.execPath) reviewExample(createRunner(command, createProject(`example ${version}`)));
    const hashes = reviewExport(createRunner(command, createProject(`export ${version}`)), file);
    expected ??= hashes;
    assert.deepEqual(hashes, expected, `Node ${version} gives other results than Node ${process.versions.node}`);
    console.log(`Node ${version}: the library, the example review and a review of ${description} work`);
  }
}

function pack() {
  npm(root, "pack", "--pack-destination", scratch);
  return join(scratch, readdirSync(scratch)[0]);
}

try {
  const tarball = flags.tarball ? resolveArgument(flags.tarball) : pack();
  tryEachNode(installLocally("tarball", tarball));
  installGlobally(tarball);
  installLocally("git", `git+${pathToFileURL(root)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

const tried = [...nodes.keys()];
const untried = SUPPORTED.filter((wanted) => !tried.some((version) => version.startsWith(`${wanted}.`)));
console.log(`Tried Node ${tried.join(", ")}.`);
if (untried.length > 0)
  console.log(`Not tried: Node ${untried.join(", ")}. Name their binaries with --node or B2G_TEST_NODES.`);
