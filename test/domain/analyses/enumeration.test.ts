// Compares the dynamic programmes with trying every possibility, on small random cases.
import fc from "fast-check";
import { expect, test } from "vitest";
import { findBursts } from "../../../src/domain/analyses/bursts.js";
import { analyse, citing } from "./papers.js";

const SEEDED = { seed: 17, numRuns: 200 };
const sum = (values) => values.reduce((a, b) => a + b, 0);

test("bursts are the cheapest sequence of states", () => {
  const years = fc.array(fc.tuple(fc.nat(9), fc.nat(30)), { minLength: 2, maxLength: 7 });
  fc.assert(
    fc.property(years, (counts) => {
      const [hits, totals] = [counts.map(([hit]) => hit), counts.map(([hit, miss]) => hit + miss)];
      const calm = sum(hits) / sum(totals);
      fc.pre(calm > 0 && calm < 0.99);
      const computeCost = (states) =>
        sum(
          states.map((isBurst, at) => {
            const rate = isBurst ? Math.min(2 * calm, 0.9999) : calm;
            const entry = isBurst && !states[at - 1] ? Math.log(states.length) : 0;
            return entry - hits[at] * Math.log(rate) - (totals[at] - hits[at]) * Math.log(1 - rate);
          }),
        );
      const costs = Array.from({ length: 2 ** hits.length }, (_, bits) =>
        computeCost(hits.map((_, at) => (bits >> at) & 1)),
      );
      const bursts = findBursts(hits, totals);
      const found = hits.map((_, at) => bursts.some(({ first, last }) => first <= at && at <= last));
      expect(computeCost(found)).toBeCloseTo(Math.min(...costs), 8);
    }),
    SEEDED,
  );
});

const letter = fc.constantFrom(..."ABCDEFG");
const arcLists = fc.uniqueArray(
  fc
    .tuple(letter, letter)
    .map((ends) => ends.join(""))
    .filter((arc) => arc[0] !== arc[1]),
  { minLength: 1, maxLength: 14 },
);

test("the main path is the heaviest of all paths", () => {
  fc.assert(
    fc.property(arcLists, (any) => {
      const arcs = [...new Set(any.map((arc) => [...arc].sort().join("")))];
      const extend = (path) => {
        const onward = arcs.filter((arc) => arc[0] === path.at(-1));
        return onward.length === 0 ? [path] : onward.flatMap((arc) => extend(path + arc[1]));
      };
      const paths = [..."ABCDEFG"]
        .filter((node) => !arcs.some((arc) => arc[1] === node))
        .flatMap(extend)
        .filter(({ length }) => length > 1);
      const weigh = (path) =>
        sum(arcs.filter((arc) => path.includes(arc)).map((arc) => paths.filter((each) => each.includes(arc)).length));
      const [best] = paths.sort().sort((a, b) => weigh(b) - weigh(a));
      expect(analyse("main-path", citing(...arcs)).summary).toMatchObject({
        paths: paths.length,
        path_weight: weigh(best),
        path: [...best],
      });
    }),
    SEEDED,
  );
});

test("the cycles are the groups of papers that reach each other", () => {
  fc.assert(
    fc.property(arcLists, (arcs) => {
      const reaches = new Set(arcs);
      for (const via of "ABCDEFG")
        for (const from of "ABCDEFG")
          for (const to of "ABCDEFG") if (reaches.has(from + via) && reaches.has(via + to)) reaches.add(from + to);
      const groups = [..."ABCDEFG"].map((node) =>
        [..."ABCDEFG"].filter((other) => reaches.has(node + other) && reaches.has(other + node)).join(""),
      );
      expect(analyse("main-path", citing(...arcs)).summary).toMatchObject({
        cycles: new Set(groups.filter(Boolean)).size,
        largest_cycle: Math.max(...groups.map(({ length }) => length)),
      });
    }),
    SEEDED,
  );
});
