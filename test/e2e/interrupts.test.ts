// Ctrl-C and SIGTERM while a command computes. Nothing is timed: the work is endless, so only a stop ends the test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../src/store/database/connection.js";
import { BINARY, CLEAN_ENV } from "../support/binary.js";
import { checkEnvelope } from "../support/contract.js";
import { scratch } from "../support/folders.js";
import { quickReview } from "../support/in-process.js";
import { jsonLines, range, work } from "../support/works.js";

const review = await quickReview([work(1), work(2)]);
const BUSY = join(import.meta.dirname, "../support/busy.cjs");

/** Starts the binary, which becomes busy at the moment `at`. Its standard input stays open. */
function startBusy(at, ...args) {
  const env = { ...CLEAN_ENV, BUSY_AT: at };
  const child = spawn(process.execPath, ["--require", BUSY, BINARY, ...args], { cwd: review.root, env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (text) => (output[stream] += text));
  return {
    child,
    busy: once(child.stderr, "data"),
    done: once(child, "close").then(([code]) => ({ code, ...output })),
  };
}

/** Repeats the signal until the process ends, because the thread that listens may still be starting. */
async function interrupt({ child, busy, done }, signal) {
  await Promise.race([busy, done]);
  child.kill(signal);
  const repeat = setInterval(() => child.kill(signal), 5000);
  return done.finally(() => clearInterval(repeat));
}

describe.skipIf(process.platform === "win32")("a signal", () => {
  test.each(["SIGINT", "SIGTERM"])("%s ends an endless loop with the INTERRUPTED envelope", async (signal) => {
    const before = await review.data("read log");
    const { code, stdout, stderr } = await interrupt(
      startBusy("BEGIN", "curate", "accept", "--ids", "W1", "--json"),
      signal,
    );
    expect([code, stderr]).toEqual([130, "busy\n"]);
    const envelope = JSON.parse(stdout);
    await checkEnvelope(envelope);
    expect(envelope).toMatchObject({
      command: "curate accept",
      exit_code: 130,
      data: { workspace: { root: review.root } },
      error: { code: "INTERRUPTED", retryable: true },
    });
    expect(await review.data("read log")).toEqual(before);
  });

  test("is reported in words without --json, and leaves no staged file", async () => {
    const { code, stdout, stderr } = await interrupt(startBusy("BEGIN", "build"), "SIGINT");
    expect([code, stdout]).toEqual([130, ""]);
    expect(stderr).toMatch(/^busy\nError: Interrupted\. The library is unchanged.*\n$/);
    expect(readdirSync(review.root, { recursive: true }).filter((name) => name.includes("b2g-tmp"))).toEqual([]);
  });

  test("that comes during the commit lets the command succeed", async () => {
    const { code, stdout, stderr } = await startBusy("COMMIT", "curate", "reject", "--ids", "W2", "--json").done;
    expect([code, JSON.parse(stdout).ok, stderr]).toEqual([0, true, "busy\n"]);
    expect(await review.counts()).toMatchObject({ rejected: 1 });
  });

  const PING = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`;
  describe.each([
    ["the MCP server", ["skill", "serve", "--json"]],
    ["the screening page's server", ["curate", "serve", "--port", "0", "--json"]],
  ])("stops %s", (_, args) => {
    test.each(["idle", "busy"])("when it is %s, and prints nothing more", async (state) => {
      const server = startBusy("SIGUSR2", ...args);
      server.child.stdin.write(PING);
      const [first] = await once(server.child.stdout, "data");
      if (state === "busy") server.child.kill("SIGUSR2");
      const { code, stdout } = await interrupt({ ...server, busy: state === "busy" && server.busy }, "SIGTERM");
      expect([code, stdout]).toEqual([0, String(first)]);
    });
  });
});

test("an abort cancels a running query, and refuses the next", async () => {
  const abort = new AbortController();
  const options = { signal: abort.signal, lockTimeoutSeconds: 0 };
  const { sql, close } = await openDatabase(join(scratch(), "library.duckdb"), "write", options);
  onTestFinished(close);
  const endless = sql.value("SELECT sum(hash(range)) FROM range(1000000000000000)");
  abort.abort();
  await expect(endless).rejects.toThrow(/Interrupted/);
  await expect(sql.value("SELECT 1")).rejects.toThrow(/aborted/);
});

test("a chain of NEAR between wildcards ends, over abstracts in which every word fits", async () => {
  const abstract = "a peat marsh has a vast carbon mass ".repeat(40).trim();
  const works = range(1, 200).map((number) => work(number, { abstract: number % 2 ? abstract : "No such word" }));
  const source = review.put("local.jsonl", jsonLines(works));
  const equation = "*a* NEAR/15 *a* NEAR/15 *a* NEAR/15 *a*";
  expect(await review.ok("seed", "--equation", equation, "--source", source, "--count")).toMatchObject({
    total_matches: 100,
  });
});
