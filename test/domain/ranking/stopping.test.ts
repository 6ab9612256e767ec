import fc from "fast-check";
import { expect, test } from "vitest";
import { testStopping } from "../../../src/domain/ranking/stopping.js";

const TARGET = { recall: 0.95, confidence: 0.95 };
const screened = (accepted, rejected) => [...Array(accepted).fill(true), ...Array(rejected).fill(false)];

function choose(n, k) {
  if (k < 0 || k > n) return 0n;
  let product = 1n;
  for (let at = 1; at <= k; at++) product = (product * BigInt(n - k + at)) / BigInt(at);
  return product;
}

/** The published definition, over every window and in whole numbers. `percent` is the recall target. */
function computeExactP(decisions, undecided, percent) {
  const found = decisions.filter(Boolean).length;
  const chances = decisions.map((_, start) => {
    const [n, k] = [decisions.length - start, decisions.slice(start).filter(Boolean).length];
    const relevant = Math.floor((found * 100) / percent) - (found - k) + 1;
    let ways = 0n;
    for (let drawn = 0; drawn <= k; drawn++)
      ways += choose(relevant, drawn) * choose(n + undecided - relevant, n - drawn);
    return Number((ways * 10n ** 15n) / choose(n + undecided, n)) / 1e15;
  });
  return Math.min(...chances);
}

test("of 100 papers, ten accepted and 80 rejected give 10/90, and six more rejections allow stopping", () => {
  expect(testStopping(screened(10, 80), 10, TARGET)).toMatchObject({ p: expect.closeTo(10 / 90, 10), can_stop: false });
  expect(testStopping(screened(10, 86), 4, TARGET)).toMatchObject({ p: expect.closeTo(4 / 90, 10), can_stop: true });
});

test("p must be under the limit, not on it", () => {
  expect(testStopping(screened(1, 95), 5, TARGET)).toMatchObject({ p: expect.closeTo(0.05, 10), can_stop: false });
});

test("p is null with none accepted, and 0 where too few papers are left to miss the target", () => {
  expect(testStopping(screened(0, 99), 1, TARGET)).toMatchObject({ p: null, can_stop: false });
  expect(testStopping(screened(19, 0), 1, TARGET)).toMatchObject({ p: 0, can_stop: true });
});

test("p is that of the definition, for any order of decisions", () => {
  const cases = [fc.array(fc.boolean(), { maxLength: 60, size: "max" }), fc.nat(60), fc.integer({ min: 50, max: 100 })];
  fc.assert(
    fc.property(...cases, (rest, undecided, percent) => {
      const decisions = [true, ...rest];
      const { p } = testStopping(decisions, undecided, { recall: percent / 100, confidence: 0.95 });
      expect(p).toBeCloseTo(computeExactP(decisions, undecided, percent), 9);
    }),
    { seed: 7, numRuns: 150 },
  );
});
