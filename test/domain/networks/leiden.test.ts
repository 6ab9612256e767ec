import { expect, test } from "vitest";
import { seededRandom } from "../../../src/domain/common/random.js";
import { buildAdjacency } from "../../../src/domain/networks/edges.js";
import { leiden } from "../../../src/domain/networks/leiden.js";
import { areConnected, compareModularity, toEdges } from "../../support/networks.js";

const clustered = (triples, nodes, resolution = 1) => leiden(buildAdjacency(toEdges(triples), nodes), resolution);

/** Nodes `a` and `b` are of one group if `a % groups === b % groups`. */
function planted(nodes, groups, inside, outside) {
  const random = seededRandom(nodes);
  const triples = [];
  for (let a = 0; a < nodes; a++) {
    for (let b = a + 1; b < nodes; b++) {
      if (random() < (a % groups === b % groups ? inside : outside))
        triples.push([a, b, 1 + Math.floor(3 * random() ** 3)]);
    }
  }
  return triples;
}

test("a triangle and a square with one link between them are two clusters, the larger first", () => {
  const triples = [
    [0, 1],
    [0, 2],
    [1, 2],
    [2, 3],
    [3, 4],
    [3, 6],
    [4, 5],
    [5, 6],
  ];
  const { clusters, modularity } = clustered(triples, 7);
  expect([...clusters]).toEqual([1, 1, 1, 0, 0, 0, 0]);
  expect(modularity).toBeCloseTo(7 / 8 - (7 / 16) ** 2 - (9 / 16) ** 2, 12);
});

test("a ring, which has equally good partitions, always gets the same one", () => {
  const ring = [
    [0, 1],
    [0, 5],
    [1, 2],
    [2, 3],
    [3, 4],
    [4, 5],
  ];
  expect(clustered(ring, 6)).toEqual(clustered(ring, 6));
  expect(clustered(ring, 6).modularity).toBeCloseTo(1 / 6, 12);
});

test.each([
  ["clear groups", 600, 6, 0.2, 0.01, 1],
  ["faint groups", 500, 10, 0.15, 0.03, 1],
  ["a sparse graph", 1500, 30, 0.06, 0.0008, 1],
  ["a high resolution", 400, 8, 0.2, 0.02, 3],
  ["a low resolution", 400, 8, 0.2, 0.004, 0.2],
])(
  "%s: clusters are connected, and as good as those of networkanalysis-ts",
  (_, nodes, groups, inside, outside, resolution) => {
    const triples = planted(nodes, groups, inside, outside);
    const { clusters, modularity } = clustered(triples, nodes, resolution);
    const { ours, theirs } = compareModularity(triples, clusters, resolution);
    expect(modularity).toBeCloseTo(ours, 9);
    expect(modularity).toBeGreaterThan(theirs - 0.005);
    expect(areConnected(triples, clusters)).toBe(true);
  },
);

test("planted groups are found exactly", () => {
  const { clusters } = clustered(planted(300, 5, 0.4, 0.01), 300);
  expect([...clusters]).toEqual([...clusters.keys()].map((node) => node % 5));
});

test("at the extremes of resolution, every node is alone or all are together", () => {
  const triples = planted(50, 2, 0.5, 0.1);
  expect([1e6, 1e-6].map((resolution) => new Set(clustered(triples, 50, resolution).clusters).size)).toEqual([50, 1]);
});
