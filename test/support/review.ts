import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { start } from "./binary.js";
import { checkEnvelope } from "./contract.js";
import { put, scratch } from "./folders.js";
import { runOrRepeat } from "./repeats.js";
import { jsonLines } from "./works.js";

/** Runs the built binary in one folder with one environment. */
export class Review {
  constructor(root, env = {}, stdin = undefined) {
    Object.assign(this, { root, env, stdin });
  }

  /** The same folder with more environment variables, or with text on standard input. */
  with({ env, stdin }) {
    return new Review(this.root, { ...this.env, ...env }, stdin);
  }

  /** Starts a command and returns `{child, done}`, for tests that send it a signal or run several at once. */
  start(...args) {
    return start(args, { cwd: this.root, env: this.env, stdin: this.stdin });
  }

  /** Runs a command without `--json` and returns `{code, stdout, stderr}`. */
  text(...args) {
    return this.start(...args).done;
  }

  async #print(args) {
    const { code, stdout, stderr } = await this.text("--json", ...args);
    expect(stdout, stderr).toMatch(/^[^\n]+\n$/);
    const envelope = JSON.parse(stdout);
    expect(envelope.exit_code).toBe(code);
    return envelope;
  }

  async #check(envelope) {
    await checkEnvelope(envelope, { cwd: this.root, env: this.env });
    return envelope;
  }

  /** Runs a command with `--json` and returns its envelope, checked against the published schema. */
  async b2g(...args) {
    return this.#check(await this.#print(args));
  }

  /** The `data` of a call that must succeed. A call like an earlier one may run in this process: see repeats.ts. */
  async ok(...args) {
    const envelope = await this.#check(await runOrRepeat(this, args, () => this.#print(args)));
    expect(envelope.error, args.join(" ")).toBeNull();
    return envelope.data;
  }

  /** The `error` of a call that must fail with this exit code. */
  async fails(code, ...args) {
    const envelope = await this.b2g(...args);
    expect(envelope.exit_code, JSON.stringify(envelope.error)).toBe(code);
    return envelope.error;
  }

  /** Writes a file and imports it. An array is written as OpenAlex works in JSON Lines. */
  seed(content, name = "works.jsonl", ...flags) {
    return this.ok(
      "seed",
      "--from-file",
      this.put(name, Array.isArray(content) ? jsonLines(content) : content),
      ...flags,
    );
  }

  path(...parts) {
    return join(this.root, ...parts);
  }

  put(name, content) {
    return put(this.root, name, content);
  }

  read(...parts) {
    return readFileSync(this.path(...parts), "utf8");
  }
}

/** A new workspace in a scratch folder, seeded with `works` if there are any. */
export async function newReview({ works, env, example = false } = {}) {
  const review = new Review(scratch(), env);
  await review.ok("init", ...(example ? ["--example"] : []));
  if (works) await review.seed(works);
  return review;
}
