import { expect, test } from "vitest";
import { categoryAssortativity, degreeAssortativity } from "../../../src/domain/networks/assortativity.js";
import { buildAdjacency } from "../../../src/domain/networks/edges.js";
import { averageClustering, countComponents, density } from "../../../src/domain/networks/metrics.js";
import { toEdges } from "../../support/networks.js";

// A triangle with a tail, and a pair apart.
const edges = toEdges([
  [0, 1],
  [0, 2],
  [1, 2],
  [2, 3],
  [4, 5],
]);

test("density, components and clustering, by hand", () => {
  expect([density(6, 5, false), density(6, 5, true), density(0, 0, false)]).toEqual([1 / 3, 1 / 6, 0]);
  expect(countComponents(buildAdjacency(edges, 6))).toBe(2);
  expect(averageClustering(buildAdjacency(edges, 6))).toEqual({
    value: expect.closeTo((1 + 1 + 1 / 3) / 6, 12),
    estimated: false,
  });
});

test("clustering is estimated on a large graph, and close to the formula for a ring lattice", () => {
  const [nodes, reach] = [1600, 150];
  const triples = [];
  for (let a = 0; a < nodes; a++)
    for (let b = a + 1; b < nodes; b++) if (Math.min(b - a, nodes - b + a) <= reach) triples.push([a, b]);
  const { value, estimated } = averageClustering(buildAdjacency(toEdges(triples), nodes));
  expect(estimated).toBe(true);
  expect(value).toBeCloseTo((3 * (reach - 1)) / (2 * (2 * reach - 1)), 2);
});

test("assortativity, by hand", () => {
  // The degrees at the ends of the links are 2-2, 2-3, 2-3, 3-1 and 1-1, so the mean is 2 and the covariance 0.
  expect(degreeAssortativity(edges, 6)).toBeCloseTo(0, 12);
  expect(
    degreeAssortativity(
      toEdges([
        [0, 1],
        [0, 2],
        [0, 3],
      ]),
      4,
    ),
  ).toBeCloseTo(-1, 12);
  // Four of the five links join nodes of the same category, and the link ends divide 7 : 3 between the categories.
  expect(categoryAssortativity(edges, Int32Array.of(0, 0, 0, 1, 1, 1))).toBeCloseTo((0.8 - 0.58) / 0.42, 12);
  expect(categoryAssortativity(edges, Int32Array.of(0, 0, 0, -1, 1, 1))).toBeCloseTo(1, 12);
});

test("assortativity is null where nothing varies or nothing is known", () => {
  expect(degreeAssortativity(toEdges([[0, 1]]), 2)).toBeNull();
  expect(degreeAssortativity(toEdges([]), 0)).toBeNull();
  expect(categoryAssortativity(edges, new Int32Array(6))).toBeNull();
  expect(categoryAssortativity(edges, new Int32Array(6).fill(-1))).toBeNull();
});
