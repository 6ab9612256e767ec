import fc from "fast-check";
import { expect, test } from "vitest";
import { clusterGraph } from "../../../src/domain/networks/clustered-graph.js";
import { project } from "../../../src/domain/networks/projection.js";
import { naivePairs, toSparseRows, toTriples } from "../../support/networks.js";

const EXACT = { counting: "full", minWeight: 0, maxNodes: Infinity, maxEdges: Infinity };
const NODES = 40;
const range = (count) => [...Array(count).keys()];
const someGroups = fc.array(fc.uniqueArray(fc.nat(NODES - 1), { maxLength: 25, size: "max" }), {
  maxLength: 20,
  size: "max",
});
const counting = fc.constantFrom("full", "fractional");

const linksOf = (pairs, node) =>
  Object.entries(pairs).flatMap(([pair, weight]) => (pair.split(" ").includes(String(node)) ? [{ pair, weight }] : []));

test("fractional counting gives the published example", () => {
  const { edges, strengths } = project(
    toSparseRows([
      [1, 2, 3],
      [1, 3],
      [2, 4],
    ]),
    5,
    { ...EXACT, counting: "fractional" },
  );
  expect(toTriples(edges)).toEqual([
    [1, 2, 0.5],
    [1, 3, 1.5],
    [2, 3, 0.5],
    [2, 4, 1],
  ]);
  expect([...strengths]).toEqual([0, 2, 2, 2, 1]);
});

test("links, degrees and strengths equal a naive count, in sorted order", () => {
  const check = (groups, counting, minWeight) => {
    const pairs = Object.entries(naivePairs(groups, counting)).filter(([, weight]) => weight > minWeight - 1e-9);
    const expected = Object.fromEntries(pairs);
    const { edges, degrees, strengths } = project(toSparseRows(groups), NODES, { ...EXACT, counting, minWeight });
    const triples = toTriples(edges);
    expect(triples.map(([a, b]) => `${a} ${b}`).sort()).toEqual(Object.keys(expected).sort());
    expect(triples.every(([a, b, weight]) => Math.abs(weight - expected[`${a} ${b}`]) < 1e-11)).toBe(true);
    expect(triples).toEqual(triples.toSorted((x, y) => x[0] - y[0] || x[1] - y[1]));
    for (const node of range(NODES)) {
      const links = linksOf(expected, node);
      expect(degrees[node]).toBe(links.length);
      expect(strengths[node]).toBeCloseTo(
        links.reduce((sum, { weight }) => sum + weight, 0),
        9,
      );
    }
  };
  fc.assert(fc.property(someGroups, counting, fc.constantFrom(0, 0.3, 1, 2), check), { seed: 3, numRuns: 50 });
});

test("pruning keeps every node's ten strongest links, and the totals of all", () => {
  const check = (groups, counting) => {
    const all = naivePairs(groups, counting);
    const whole = project(toSparseRows(groups), NODES, { ...EXACT, counting });
    const pruned = project(toSparseRows(groups), NODES, { ...EXACT, counting, maxEdges: 1 });
    const kept = Object.fromEntries(toTriples(pruned.edges).map(([a, b, weight]) => [`${a} ${b}`, weight]));
    expect(pruned).toMatchObject({ edgeCount: whole.edgeCount, degrees: whole.degrees, strengths: whole.strengths });
    expect(pruned.edges.source.length).toBe(Object.keys(kept).length);
    expect(pruned.edges.source.length).toBeLessThanOrEqual(10 * NODES);
    const best = (pairs, node) =>
      linksOf(pairs, node)
        .map(({ weight }) => weight)
        .sort((a, b) => b - a)
        .slice(0, 10);
    for (const node of range(NODES)) expect(best(kept, node)).toEqual(best(all, node).map((w) => expect.closeTo(w, 9)));
  };
  fc.assert(fc.property(someGroups, counting, check), { seed: 4, numRuns: 30 });
});

test("degrees stay right past 255 nodes", () => {
  const groups = range(700).map((node) => [node, (node + 1) % 700, (node + 255) % 700]);
  const { degrees, edgeCount } = project(toSparseRows(groups), 700, EXACT);
  expect([new Set(degrees), edgeCount]).toEqual([new Set([6]), 2100]);
});

test("the equal links of one huge group are spread over all its nodes", () => {
  const rules = { ...EXACT, maxEdges: 20_000 };
  const { edges, pruned, strengths } = clusterGraph({
    rows: toSparseRows([range(2000)]),
    nodeCount: 2000,
    directed: false,
    rules,
    resolution: null,
  });
  expect(pruned).toEqual({ nodes_total: 2000, edges_total: 1_999_000, links_per_node: 10 });
  expect(new Set(strengths)).toEqual(new Set([1999]));
  const degrees = Array(2000).fill(0);
  for (const end of [...edges.source, ...edges.target]) degrees[end]++;
  expect(Math.min(...degrees)).toBeGreaterThanOrEqual(10);
  expect(Math.max(...degrees)).toBeLessThan(30);
});

test("past the node limit the most frequent stay, with their weights and centrality unchanged", () => {
  const rows = toSparseRows([[0, 1, 2], [0, 1, 3], [0, 4], [5], [5], [5], [5]]);
  const rules = { ...EXACT, counting: "fractional", maxNodes: 2 };
  const graph = clusterGraph({ rows, nodeCount: 6, directed: false, rules, resolution: 1 });
  expect([...graph.nodes]).toEqual([0, 1]);
  expect(toTriples(graph.edges)).toEqual([[0, 1, 1]]);
  expect([...graph.centralities]).toEqual([1, 0.75]);
  expect(graph.pruned).toEqual({ nodes_total: 5, edges_total: 6, links_per_node: null });
});

test("citations keep their direction, and two papers that cite each other are one pair of neighbours", () => {
  const task = {
    rows: toSparseRows([[1], [0, 1], [1, 0], []]),
    nodeCount: 4,
    directed: true,
    rules: EXACT,
    resolution: 1,
  };
  const { edges, centralities, strengths, occurrences, metrics } = clusterGraph(task);
  expect(toTriples(edges)).toEqual([
    [0, 1, 1],
    [1, 0, 1],
    [2, 0, 1],
    [2, 1, 1],
  ]);
  expect([[...centralities], [...strengths], [...occurrences]]).toEqual([
    [1, 1, 1],
    [3, 3, 2],
    [2, 2, 0],
  ]);
  expect(metrics.density).toBe(4 / 6);
});

test("pruned citations keep their direction, and every paper", () => {
  const rows = toSparseRows(range(60).map(range));
  const { nodes, edges, pruned } = clusterGraph({
    rows,
    nodeCount: 60,
    directed: true,
    rules: { ...EXACT, maxEdges: 600 },
    resolution: 1,
  });
  expect([nodes.length, pruned]).toEqual([60, { nodes_total: 60, edges_total: 1770, links_per_node: 10 }]);
  expect(edges.source.length).toBeLessThanOrEqual(600);
  expect(toTriples(edges).every(([citing, cited]) => citing > cited)).toBe(true);
});

test.each(["full", "fractional"])(
  "nodes in very large groups keep exact degrees and their strongest links: %s",
  (counting) => {
    const count = 3300;
    const hubs = [range(2100), range(2200).map((at) => 900 + at)];
    const small = range(2500).map((at) => [
      ...new Set(range(2 + (at % 4)).map((step) => (at * at + 131 * step) % count)),
    ]);
    const groups = [...small.slice(0, 1000), ...hubs, ...small.slice(1000)];
    const { edges, degrees } = project(toSparseRows(groups), count, { ...EXACT, counting, maxEdges: 1 });
    const kept = range(count).map(() => new Map());
    for (const [a, b, weight] of toTriples(edges)) {
      kept[a].set(b, weight);
      kept[b].set(a, weight);
    }
    const best = (weights) => [...weights.values()].sort((a, b) => b - a).slice(0, 10);
    for (const node of range(count / 11).map((at) => 11 * at)) {
      const all = new Map();
      for (const group of groups.filter((members) => members.includes(node))) {
        const share = counting === "full" ? 1 : 1 / (group.length - 1);
        for (const other of group) if (other !== node) all.set(other, (all.get(other) ?? 0) + share);
      }
      expect(degrees[node]).toBe(all.size);
      expect(best(kept[node])).toEqual(best(all).map((weight) => expect.closeTo(weight, 9)));
      expect([...kept[node]].every(([other, weight]) => Math.abs(weight - all.get(other)) < 1e-9)).toBe(true);
    }
    expect(Math.max(...kept.map(({ size }) => size))).toBeLessThan(120);
  },
);

test("links are in order in a network of many nodes, whether a node has few neighbours or many", () => {
  const groups = [range(40).map((at) => 99_999 - 2477 * at), [70_000, 5, 31, 32], [5, 1023, 1024]];
  const triples = toTriples(project(toSparseRows(groups), 100_000, EXACT).edges);
  expect(triples).toEqual(triples.toSorted((x, y) => x[0] - y[0] || x[1] - y[1]));
  expect(Object.fromEntries(triples.map(([a, b, weight]) => [`${a} ${b}`, weight]))).toEqual(
    naivePairs(groups, "full"),
  );
});
