import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { parseEquation } from "../../../src/domain/query/search/parse.js";
import { listUnfinishedRuns } from "../../../src/sources/http/run-folders.js";
import { scratch } from "../../support/folders.js";
import { faults, startOpenAlex } from "../../support/openalex-server.js";
import { range, work } from "../../support/works.js";
import { catchFailure, KEYLESS, open } from "./open.js";

let server = await startOpenAlex({});
let cache = "";
beforeEach(async () => {
  server = await startOpenAlex({ works: range(1, 250).map((n) => work(n)) });
  cache = scratch();
});

const entries = () => readdirSync(cache, { recursive: true }).map((name) => join(cache, name));

/** Searches, finishes if that succeeds, and returns the requests sent and the replies reused. */
async function run(options = {}, text = "fen") {
  const opened = open(server, { cache, ...options });
  const found = await opened.search(parseEquation(text), Infinity).catch(() => undefined);
  await opened.close(found ? "committed" : "failed");
  if (found) expect(found.works).toHaveLength(250);
  return [opened.usage().requests, opened.usage().reused];
}

function age(hours) {
  const then = new Date(Date.now() - hours * 3600_000);
  for (const path of entries()) utimesSync(path, then, then);
}

test("a stopped run is listed, and resumes however much later, also with --refresh", async () => {
  expect(await run({ maxCredits: 25 })).toEqual([2, 0]);
  const [{ started_at, ...listed }] = listUnfinishedRuns(cache);
  expect(listed).toEqual({ command: ["chain", "--max-credits", "25"], saved_replies: 2 });
  age(500);
  expect(open(server, { cache }).startedAt.toISOString()).toBe(started_at);
  expect(await run({ refresh: true })).toEqual([1, 2]);
  expect(listUnfinishedRuns(cache)).toEqual([]);
});

test("a run is unfinished until the library has committed", async () => {
  const opened = open(server, { cache });
  await opened.search(parseEquation("fen"), Infinity);
  await opened.close("failed");
  expect(listUnfinishedRuns(cache)).toHaveLength(1);
});

test("a finished run's replies are reused for a day, unless refreshed, and are then removed", async () => {
  await run();
  age(23);
  expect(await run({ maxCredits: 0 })).toEqual([0, 3]);
  expect(await run({ refresh: true })).toEqual([3, 0]);
  age(25);
  expect(await run()).toEqual([3, 0]);
  expect(readdirSync(cache)).toHaveLength(1);
});

test("a damaged reply is fetched again, even one that still parses", async () => {
  await run();
  const [first, second] = entries().filter((path) => path.endsWith(".reply"));
  writeFileSync(first, readFileSync(first, "utf8").replace("Fen", "Fan"));
  writeFileSync(second, "");
  expect(await run()).toEqual([2, 1]);
});

test("pages fetched without a key are reused once one is set", async () => {
  await run({ ...KEYLESS, maxCredits: 20 });
  expect(await run()).toEqual([1, 2]);
});

test("another server's replies are not reused", async () => {
  await run();
  server = await startOpenAlex(server.options);
  expect(await run()).toEqual([3, 0]);
});

test("a run that other flags have completed is no longer listed", async () => {
  await run({ maxCredits: 10 });
  await run({ identity: "unrelated" }, "study");
  expect(listUnfinishedRuns(cache)).toHaveLength(1);
  expect(await run({ identity: "wider" })).toEqual([2, 1]);
  expect(listUnfinishedRuns(cache)).toEqual([]);
});

test("a run that cannot succeed is not listed", async () => {
  server.options.fault = faults.tooLong;
  await catchFailure(open(server, { cache }).search(parseEquation("fen"), 1));
  expect(listUnfinishedRuns(cache)).toEqual([]);
});

test("a stale cursor starts the list again", async () => {
  await run({ maxCredits: 10 });
  server.options.fault = (n) => n === 2 && { status: 400, body: { error: "Pagination error." } };
  expect(await run()).toEqual([4, 1]);
});
