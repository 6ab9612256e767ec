import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeWorks } from "./formats.mjs";
import { BINARY, b2g, here, timed } from "./measure.mjs";
import { fictionalWorks } from "./works.mjs";

/** The files, libraries and builds that the benchmarks share. Each is made once, in a temporary folder. */
export class Fixtures {
  #folder = mkdtempSync(join(tmpdir(), "b2g-bench-"));
  #made = new Map();
  #workspaces = 0;

  constructor(python) {
    this.python = python;
  }

  #once(name, make) {
    if (!this.#made.has(name)) this.#made.set(name, make(join(this.#folder, name)));
    return this.#made.get(name);
  }

  path(name) {
    return join(this.#folder, name);
  }

  file(name, format, works) {
    return this.#once(`${name}.${format}`, (path) => {
      writeWorks(path, format, works);
      return path;
    });
  }

  works(count, format = "jsonl") {
    return this.file(count, format, fictionalWorks(count));
  }

  /** Imports a file into a new workspace. */
  seed(file) {
    const workspace = join(this.#folder, `workspace-${++this.#workspaces}`);
    timed(process.execPath, [BINARY, "init", workspace]);
    return { workspace, ...b2g(workspace, ["seed", "--from-file", file]) };
  }

  library(count) {
    return this.#once(`library-${count}`, () => this.seed(this.works(count)));
  }

  /** A copy of `library(count)`, for a benchmark that changes it. */
  copyLibrary(count) {
    const workspace = this.path(`workspace-${++this.#workspaces}`);
    cpSync(this.library(count).workspace, workspace, { recursive: true });
    return workspace;
  }

  /** Runs `build`, and reads from its log how long writing the files took. Worker threads cluster during that time. */
  build(workspace, ...flags) {
    // Replacing large files would also time the file system, which flushes them first.
    rmSync(join(workspace, "networks"), { recursive: true, force: true });
    const run = b2g(workspace, ["build", ...flags], { B2G_LOG: "debug" });
    const log = run.stderr
      .split("\n")
      .filter((line) => line.startsWith("{"))
      .map((line) => JSON.parse(line));
    const sumTimes = (message) =>
      log.reduce((sum, { msg, time }) => (msg === message ? sum + time - log[0].time : sum), 0);
    return { ...run, writing: (sumTimes("written") - sumTimes("computed")) / 1000 };
  }

  built(count) {
    return this.#once(`build-${count}`, () => this.build(this.library(count).workspace));
  }

  baseline(count) {
    if (!this.python) return undefined;
    const lists = this.#once(`${count}.parquet`, (path) => {
      timed(this.python, [here("baseline.py"), "prepare", this.works(count), path]);
      return path;
    });
    const run = timed(this.python, [here("baseline.py"), "run", lists]);
    return { ...run, ...JSON.parse(run.stdout) };
  }

  remove() {
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
