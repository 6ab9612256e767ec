import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { computeBounds, computeOutline, distance } from "../../../../src/domain/networks/layout/geometry.js";
import { layOut } from "../../../../src/domain/networks/layout/layout.js";
import { selectShownNodes } from "../../../../src/domain/networks/layout/select-nodes.js";
import { selectLinksToDraw } from "../../../../src/domain/networks/layout/strongest-links.js";
import { networkOf, plantedNetwork } from "../../../exports/networks.js";

const place = (network) => layOut(network, "occurrences");
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 8 });

/** The narrowest gap between two discs for which `counts` holds. */
function narrowestGap(discs, counts = (_one, _other) => true) {
  let gap = Infinity;
  for (const [one, a] of discs.entries()) {
    for (let other = 0; other < one; other++) {
      if (counts(one, other)) gap = Math.min(gap, distance(a, discs[other]) - a.radius - discs[other].radius);
    }
  }
  return gap;
}

describe("layOut", () => {
  it("keeps nodes from touching, and clusters well apart", () => {
    const property = fc.property(sizes, fc.nat(8), fc.nat(), (clusters, joined, seed) => {
      const network = plantedNetwork(clusters, { joined, seed });
      const discs = place(network);
      const differ = (one, other) => network.nodes[one].community !== network.nodes[other].community;
      expect(narrowestGap(discs)).toBeGreaterThan(0);
      expect(narrowestGap(discs, differ)).toBeGreaterThan(12);
    });
    fc.assert(property, { seed: 7, numRuns: 30 });
  });

  it.each([
    ["a cluster too large to simulate whole", () => plantedNetwork([1100, 500])],
    ["hundreds of components", () => plantedNetwork(Array(320).fill(2), { joined: 0 })],
    [
      "a star without clusters",
      () =>
        networkOf(
          60,
          Array.from({ length: 59 }, (_, at) => [0, at + 1]),
        ),
    ],
  ])("finds every node a place of its own in %s", (_, make) => {
    expect(narrowestGap(place(make()))).toBeGreaterThan(0);
  });

  it("gives the same positions every time", () => {
    expect(place(plantedNetwork([30, 20, 5]))).toEqual(place(plantedNetwork([30, 20, 5])));
  });

  it("puts the two halves of a dumbbell on opposite sides of their cluster", () => {
    const network = plantedNetwork([25, 25], { describe: () => ({ community: 1 }) });
    const discs = place(network);
    const nearest = (at) =>
      [...discs.keys()].sort((a, b) => distance(discs[a], discs[at]) - distance(discs[b], discs[at]))[1];
    const amongTheirOwn = discs.filter((_, at) => nearest(at) < 25 === at < 25);
    expect(amongTheirOwn.length).toBeGreaterThan(44);
  });

  it("draws heavier nodes larger", () => {
    const discs = place(
      networkOf(
        3,
        [
          [0, 1],
          [1, 2],
        ],
        (node) => ({ occurrences: [5, 1, 9][node] }),
      ),
    );
    expect(discs[1].radius).toBeLessThan(discs[0].radius);
    expect(discs[0].radius).toBeLessThan(discs[2].radius);
  });
});

describe("shownPart", () => {
  it("leaves a small network whole", () => {
    expect(selectShownNodes(plantedNetwork([50, 3, 2], { joined: 0 }), "occurrences").nodes).toHaveLength(55);
  });

  it("keeps the heaviest nodes of a large one, and some of a light cluster", () => {
    const network = plantedNetwork([2000, 500], { describe: (node) => ({ occurrences: 2500 - node }) });
    const { nodes } = selectShownNodes(network, "occurrences");
    expect(nodes.slice(0, 900)).toEqual(network.nodes.slice(0, 900));
    expect(nodes.slice(900)).toEqual(network.nodes.slice(2000, 2100));
  });

  it("does not let small components squeeze the main one", () => {
    const shown = selectShownNodes(plantedNetwork([150, 150, ...Array(400).fill(3)], { joined: 2 }), "occurrences");
    const discs = place(shown);
    const main = discs.filter((_, at) => shown.nodes[at].community <= 2);
    const area = ({ left, right, top, bottom }) => (right - left) * (bottom - top);
    expect(main).toHaveLength(300);
    expect(area(computeBounds(main)) / area(computeBounds(discs))).toBeGreaterThan(0.5);
  });
});

describe("strongestLinks", () => {
  it("draws few of a dense network's links, among them the heaviest and one for every node", () => {
    const pairs = Array.from({ length: 100 * 100 }, (_, at) => [at % 100, Math.floor(at / 100), 1 + (at % 7)]);
    const network = networkOf(100, [...pairs, [3, 90, 50]]);
    const { source, target, weight } = network.edges;
    const links = selectLinksToDraw(network);
    expect(links.length).toBeLessThanOrEqual(500);
    expect(weight[links[0]]).toBe(50);
    expect(new Set(links.flatMap((link) => [source[link], target[link]])).size).toBe(100);
  });
});

describe("outlineOf", () => {
  it("is a circle around one disc", () => {
    for (const point of computeOutline([{ x: 5, y: 5, radius: 10 }], 3)) {
      expect(distance(point, { x: 5, y: 5 })).toBeCloseTo(13);
    }
  });
});
