import fc from "fast-check";
import { expect, test } from "vitest";
import { transpose } from "../../../src/domain/common/sparse-rows.js";
import { clusterGraph } from "../../../src/domain/networks/clustered-graph.js";

const NODES = 14;
const WORKS = 20;
const NO_LIMITS = { counting: "full", minWeight: 0, maxNodes: Infinity, maxEdges: Infinity };

function toRows(lists) {
  let end = 0;
  return {
    start: Int32Array.from([[], ...lists], ({ length }) => (end += length)),
    items: Int32Array.from(lists.flat()),
  };
}

/** Works below the number of papers are those papers. */
function link(papers, directed, rules = {}) {
  const cited = papers.map(({ cites }) => cites.filter((work) => !directed || work < papers.length));
  const rows = directed ? toRows(cited) : transpose(toRows(cited), WORKS);
  const entities = toRows(papers.map(({ by }) => by));
  const task = { rows, entities, nodeCount: NODES, directed, rules: { ...NO_LIMITS, ...rules }, resolution: null };
  const { nodes, edges, pruned } = clusterGraph(task);
  const ends = (at) => `${nodes[edges.source[at]]}-${nodes[edges.target[at]]}`;
  return { weights: new Map(Array.from(edges.weight, (weight, at) => [ends(at), weight])), nodes, pruned };
}

/** The definition: a sum over every two different papers. */
function countByPairs(papers, directed, counting) {
  const share = (work) =>
    counting === "full" ? 1 : 1 / (papers.filter(({ cites }) => cites.includes(work)).length - 1);
  const weights = new Map();
  for (const one of papers) {
    for (const [index, other] of papers.entries()) {
      if (one === other) continue;
      const shared = one.cites.filter((work) => (directed ? work === index : other.cites.includes(work)));
      const amount = shared.reduce((sum, work) => sum + (directed ? 1 : share(work)), 0);
      for (const a of amount > 0 ? one.by : [])
        for (const b of other.by)
          if (directed ? a !== b : a < b) weights.set(`${a}-${b}`, (weights.get(`${a}-${b}`) ?? 0) + amount);
    }
  }
  return weights;
}

const anyPapers = fc.array(
  fc.record({
    by: fc.uniqueArray(fc.nat(NODES - 1), { maxLength: 5 }),
    cites: fc.uniqueArray(fc.nat(WORKS - 1), { maxLength: 8 }),
  }),
  { maxLength: 15, size: "max" },
);

test("coupling and citation between entities equal a count over all pairs of papers", () => {
  const predicate = (papers, directed, counting, minWeight) => {
    const expected = [...countByPairs(papers, directed, counting)].filter(([, weight]) => weight > minWeight - 1e-9);
    const { weights } = link(papers, directed, { counting, minWeight });
    expect([...weights.keys()].sort()).toEqual(expected.map(([ends]) => ends).sort());
    for (const [ends, weight] of expected) expect(weights.get(ends)).toBeCloseTo(weight, 9);
  };
  const property = fc.property(anyPapers, fc.boolean(), fc.constantFrom("full", "fractional"), fc.nat(2), predicate);
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test("pruning keeps true weights, and reports the full size", () => {
  const predicate = (papers, directed, limits) => {
    const whole = countByPairs(papers, directed, "full");
    const { weights, nodes, pruned } = link(papers, directed, limits);
    expect(nodes.length).toBeLessThanOrEqual(limits.maxNodes ?? NODES);
    for (const [ends, weight] of weights) expect(weight).toBe(whole.get(ends));
    expect(pruned?.edges_total ?? weights.size).toBe(whole.size);
  };
  const limits = fc.constantFrom({ maxNodes: 4 }, { maxEdges: 1 });
  fc.assert(fc.property(anyPapers, fc.boolean(), limits, predicate), { seed: 6, numRuns: 60 });
});
