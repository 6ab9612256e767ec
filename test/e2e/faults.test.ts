import { execFile } from "node:child_process";
import { chmodSync, cpSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { beforeAll, describe, expect, test } from "vitest";
import { BINARY, CLEAN_ENV } from "../support/binary.js";
import { checkEnvelope } from "../support/contract.js";
import { scratch } from "../support/folders.js";
import { newReview, Review } from "../support/review.js";
import { copyReview, hashFiles, tamper } from "../support/tamper.js";
import { jsonLines, work } from "../support/works.js";

const LIBRARY = "library.duckdb";
const WORKS = [work(1, { authors: [1, 2], keywords: ["moss"], cites: [2, 9] }), work(2, { cites: [9] }), work(3)];

let sound = null;
beforeAll(async () => {
  sound = await newReview({ works: WORKS });
  await sound.ok("curate", "accept", "--ids", "W1");
});

/** Runs a wrapper program that in turn runs the binary, and returns the binary's envelope. */
function envelopeOf(program, args, cwd, env) {
  return new Promise((resolve) =>
    execFile(program, [...args, "--json"], { cwd, env: { ...CLEAN_ENV, ...env } }, (_, stdout) =>
      resolve(JSON.parse(stdout)),
    ),
  );
}

describe("a library that cannot be used is exit 5, and is left as it is", () => {
  const overwrite = (review, at) => review.put(LIBRARY, readFileSync(review.path(LIBRARY)).fill(7, at));
  const foreign = (review) => {
    rmSync(review.path(LIBRARY));
    return tamper(review.path(LIBRARY), "CREATE TABLE recipes AS SELECT 1");
  };
  test.each([
    ["truncated", (review) => truncateSync(review.path(LIBRARY), 20_000), "STORE_CORRUPT"],
    ["empty", (review) => review.put(LIBRARY, ""), "STORE_CORRUPT"],
    ["overwritten", (review) => overwrite(review, 12_288), "STORE_CORRUPT"],
    ["missing", (review) => rmSync(review.path(LIBRARY)), "STORE_CORRUPT"],
    ["an SQLite file", (review) => review.put(LIBRARY, "SQLite format 3\0".padEnd(16_384, "\0")), "STORE_CORRUPT"],
    ["another program's DuckDB file", foreign, "STORE_CORRUPT"],
    ["under a broken manifest", (review) => review.put("workspace.json", "{"), "STORE_CORRUPT"],
    [
      "of a later format",
      (review) => tamper(review.path(LIBRARY), "UPDATE b2g_format SET format = 99"),
      "STORE_TOO_NEW",
    ],
  ])("%s", async (_, damage, subcode) => {
    const review = copyReview(sound);
    await damage(review);
    const before = hashFiles(review.root);
    for (const args of [["status"], ["curate", "reject", "--ids", "W2"], ["seed", "--from-file", "works.jsonl"]]) {
      expect(await review.fails(5, ...args)).toMatchObject({ code: "STORE_ERROR", subcode, retryable: false });
    }
    expect((await review.b2g("init")).ok).toBe(false);
    expect(hashFiles(review.root)).toEqual(before);
  });
});

test("init recreates a workspace's missing manifest", async () => {
  const review = copyReview(sound);
  rmSync(review.path("workspace.json"));
  await review.ok("init");
  expect((await review.ok("status")).counts_by_status).toEqual({ accepted: 1, candidate: 2 });
});

test("a command waits for a locked library, then fails with STORE_LOCKED", async () => {
  const review = copyReview(sound);
  const holder = await DuckDBInstance.create(review.path(LIBRARY));
  const patient = review.ok("curate", "reject", "--ids", "W2");
  const error = await review.with({ env: { B2G_LOCK_TIMEOUT: "0.3" } }).fails(5, "status");
  holder.closeSync();
  expect(error).toMatchObject({ subcode: "STORE_LOCKED", retryable: true });
  expect((await patient).rejected_count).toBe(1);
});

describe.runIf(process.platform === "linux")("a disk that refuses writes", () => {
  // A limit on file size fails a write part-way, as a full disk does, and needs no mount.
  const cramped = (review, blocks, ...args) =>
    envelopeOf(
      "sh",
      ["-c", `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, BINARY, ...args],
      review.root,
    );

  test("is exit 5 when full, and changes nothing", async () => {
    const review = copyReview(sound);
    await review.ok("build");
    const [status, graph] = [await review.ok("status"), review.read("networks/citation/network.graphml")];
    review.put("more.jsonl", jsonLines(Array.from({ length: 300 }, (_, at) => work(100 + at, { cites: [1, 2] }))));
    for (const args of [
      ["seed", "--from-file", "more.jsonl"],
      ["build", "--counting", "fractional"],
      ["export"],
      ["snapshot", "create"],
    ]) {
      expect(await cramped(review, 1, ...args)).toMatchObject({
        exit_code: 5,
        error: { message: expect.stringMatching(/disk|larger/) },
      });
    }
    expect(await review.ok("status")).toEqual(status);
    expect(review.read("networks/citation/network.graphml")).toBe(graph);
    expect(Object.keys(hashFiles(review.root)).filter((name) => name.includes("tmp"))).toEqual([]);
    expect((await review.ok("validate")).valid).toBe(true);
  });

  // Root ignores file permissions unless it drops the capability that overrides them.
  const unprivileged =
    process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override", process.execPath] : [process.execPath];
  const asUser = (review, ...args) =>
    envelopeOf(unprivileged[0], [...unprivileged.slice(1), BINARY, ...args], review.root);

  test("can be read when read-only, and a command that writes gets an error that says so", async () => {
    const review = copyReview(sound);
    const before = hashFiles(review.root);
    const setMode = (mode) => [".", ...Object.keys(before)].map((name) => chmodSync(review.path(name), mode));
    setMode(0o555);
    const [reads, writes] = [[], []];
    for (const args of [["status"], ["read", "top"]]) reads.push(await asUser(review, ...args));
    for (const args of [["curate", "reject", "--ids", "W2"], ["build"], ["init", "inner"]])
      writes.push(await asUser(review, ...args));
    setMode(0o755);
    expect(reads.map(({ error }) => error)).toEqual([null, null]);
    for (const envelope of writes)
      expect(envelope).toMatchObject({ exit_code: 5, error: { message: expect.stringMatching(/permission/i) } });
    expect(hashFiles(review.root)).toEqual(before);
  });
});

test("without DuckDB's binary it is exit 3, and help still works", async () => {
  const bare = scratch();
  cpSync(dirname(BINARY), join(bare, "dist"), { recursive: true });
  const run = (...args) =>
    envelopeOf(process.execPath, [join(bare, "dist", "b2g.cjs"), ...args], sound.root, { NODE_PATH: "" });
  const envelope = await run("status");
  expect(envelope).toMatchObject({
    exit_code: 3,
    error: { code: "DEPENDENCY_ERROR", message: expect.stringContaining("Reinstall") },
  });
  await checkEnvelope(envelope);
  expect((await run("schema")).ok).toBe(true);
});

test("an unexpected exception is an envelope, and its stack goes to the log", async () => {
  const review = copyReview(sound);
  await tamper(review.path(LIBRARY), "UPDATE runs SET arguments = 'not JSON'");
  expect(await review.fails(1, "read", "log")).toMatchObject({ code: "B2G_ERROR", retryable: false });
  const { stderr } = await new Review(review.root, { B2G_LOG: "error" }).text("read", "log", "--json");
  expect(JSON.parse(stderr).err.stack).toContain("SyntaxError");
});

describe("validate fails for each invariant", () => {
  test.each([
    ["paper_ids", "UPDATE papers SET id = 'doi:0'"],
    ["paper_ids", "UPDATE papers SET id = '' WHERE paper = 1"],
    ["record_content", "UPDATE records SET body = replace(body, 'Fen', 'Bog') WHERE record = 1"],
    ["membership", "DELETE FROM papers"],
    ["membership", "DELETE FROM records WHERE record = 3"],
    ["membership", "INSERT INTO members VALUES (1, 2)"],
    ["paper_details", "DELETE FROM authorships WHERE position = 2"],
    ["paper_details", "UPDATE keywords SET paper = 99"],
    ["works", "DELETE FROM works WHERE paper = 3"],
    ["citations", "INSERT INTO citations FROM citations LIMIT 1"],
    ["citations", "UPDATE citations SET work = work + 99"],
    ["citations", "DELETE FROM citations WHERE paper = 2"],
    ["decisions", "UPDATE decisions SET stage = 'lunch'"],
    ["decisions", "UPDATE decisions SET record = 99"],
    ["status", "UPDATE papers SET curation_status = 'rejected' WHERE paper = 2"],
    ["status", "DELETE FROM decisions"],
    ["provenance", "DELETE FROM sightings WHERE record = 2"],
    ["provenance", "INSERT INTO discoveries VALUES (1, 1, 99, 'forward', 1)"],
    ["identity", "INSERT INTO former_ids VALUES ('src:0', 99)"],
    ["cycle", "UPDATE cycle SET round = 7"],
  ])("%s: %s", async (check, statement) => {
    const review = copyReview(sound);
    await tamper(review.path(LIBRARY), statement);
    const { exit_code, data } = await review.b2g("validate");
    expect([exit_code, data.valid]).toEqual([2, false]);
    expect(data.issues.map((issue) => issue.check)).toContain(check);
  });

  test("but missing metadata is only a warning", async () => {
    const review = await newReview({ works: [work(1, { title: null })] });
    expect(await review.b2g("validate")).toMatchObject({
      ok: true,
      warnings: expect.arrayContaining(["1 paper has no title."]),
    });
  });
});
