import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../support/folders.js";
import { faults, startOpenAlex } from "../support/openalex-server.js";
import { newReview, Review } from "../support/review.js";
import { range, work } from "../support/works.js";

// Chaining from these seeds makes every kind of request: two pages of citers, two batches, a single look-up and labels.
const seeds = [work(1, { cites: [...range(101, 210), 999], cited_by_count: 120 }), work(2, { cites: [101] })];
const works = [
  ...seeds,
  ...range(101, 210).map((n) => work(n, { cites: [900, 901] })),
  ...range(301, 420).map((n) => work(n, { cites: [1], cited_by_count: n })),
  work(900),
  work(901),
];
const CHAIN = ["chain", "--max-citing", "all", "--max-candidates", "150"];
const [REQUESTS, CREDITS] = [6, 5];

const template = await newReview({ works: seeds });
const before = (await template.ok("status")).corpus_hash;

async function fresh() {
  const server = await startOpenAlex({ works });
  const root = scratch();
  cpSync(template.root, root, { recursive: true });
  return { server, review: new Review(root, server.env) };
}

const unbroken = await fresh();
await unbroken.review.ok(...CHAIN);
const after = (await unbroken.review.ok("status")).corpus_hash;

/** Ways to stop a run. Each sets up the server to stop it at request number `at`. */
const refusing =
  (fault) =>
  ({ server }, at) => {
    server.options.fault = (n) => n >= at && fault();
  };
const signalling =
  (signal) =>
  ({ server }, at, running) => {
    server.options.fault = (n) => n >= at && (n > at || running().kill(signal)) && faults.stall();
  };
const STOPS = [
  ["a lasting 429", refusing(() => faults.limited("requests_per_second", 120)), 4, [2]],
  ["a lasting 504", refusing(faults.apiSlow), 4, [4]],
  ["a spent budget", refusing(faults.dailyBudget), 4, [1, 6]],
  ["Ctrl-C", signalling("SIGINT"), 130, [3]],
  ["kill -9", signalling("SIGKILL"), null, range(1, REQUESTS)],
];

test("an uninterrupted run makes the requests that these tests assume", () => {
  expect(unbroken.server.usage).toMatchObject({ requests: REQUESTS, credits: CREDITS });
  expect(after).not.toBe(before);
});

test.concurrent.each(STOPS.flatMap(([name, stop, code, places]) => places.map((at) => [name, at, stop, code])))(
  "stopped by %s at request %i, the same command ends as an uninterrupted run does",
  async (_, at, stop, code) => {
    const { server, review } = await fresh();
    stop({ server }, at, () => run.child);
    const run = review.start(...CHAIN);
    expect((await run.done).code).toBe(code);
    const { corpus_hash, unfinished_runs } = await review.ok("status");
    expect([corpus_hash, unfinished_runs.length]).toEqual([before, 1]);

    server.options.fault = undefined;
    const { usage } = await review.ok(...CHAIN);
    expect(await review.ok("status")).toMatchObject({ corpus_hash: after, unfinished_runs: [] });
    // Only a signal loses replies, and only the two batches are ever in flight together.
    const inFlight = code === 4 ? 0 : at === 3 || at === 4 ? 2 : 1;
    expect(server.usage.credits).toBeLessThanOrEqual(CREDITS + inFlight);
    expect(usage.requests + usage.reused).toBe(REQUESTS);
  },
);

test("--max-credits, repeated, finishes the chain and pays for nothing twice", async () => {
  const { server, review } = await fresh();
  const codes = [];
  while (codes.at(-1) !== 0 && codes.length < 5)
    codes.push((await review.b2g(...CHAIN, "--max-credits", "2")).exit_code);
  expect([codes, server.usage.credits]).toEqual([[4, 4, 0], CREDITS]);
  expect((await review.ok("status")).corpus_hash).toBe(after);
});

test("other commands read and write while a chain is fetching, and nothing is lost", async () => {
  const { server, review } = await fresh();
  const impatient = review.with({ env: { B2G_LOCK_TIMEOUT: "0" } });
  const reached = new Promise((resolve) => {
    server.options.fault = (n) => n === 5 && new Promise((release) => resolve(release));
  });
  const chaining = review.with({ env: { B2G_HTTP_TIMEOUT: "100" } }).ok("chain", "--max-citing", "all");
  const release = await reached;
  expect((await impatient.ok("status")).total_papers).toBe(2);
  await impatient.ok("curate", "accept", "--ids", "W2");
  await impatient.seed([works.at(-3)], "one-of-the-finds.jsonl");
  release();
  expect(await chaining).toMatchObject({ new_candidates: 229, total_papers: 232 });
  expect((await review.ok("status")).counts_by_status).toEqual({ accepted: 1, candidate: 231 });
  await review.ok("validate");
});
