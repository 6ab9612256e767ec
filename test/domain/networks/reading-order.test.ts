import { expect, test } from "vitest";
import { computeReadingOrder } from "../../../src/domain/networks/reading-order.js";
import { toEdges, toSparseRows } from "../../support/networks.js";

/** Papers 0 to 11 are cluster 1 and 12 to 17 cluster 2; each cluster is fully linked, and 5 and 12 join them. */
function input({ cites = {}, facts = {} } = {}) {
  const papers = Array.from({ length: 18 }, (_, paper) => ({
    title: `Paper ${paper}`,
    cluster: paper < 12 ? 1 : 2,
    year: 2000,
    citations: 0,
    isReview: false,
    isRetracted: false,
    ...facts[paper],
  }));
  const triples = [[5, 12, 1]];
  for (const a of papers.keys()) {
    for (const b of papers.keys())
      if (a < b && papers[a].cluster === papers[b].cluster) triples.push([a, b, a === 4 || b === 4 ? 9 : 1]);
  }
  return { papers, edges: toEdges(triples), cites: toSparseRows(papers.map((_, paper) => cites[paper] ?? [])) };
}

const papersIn = (reading) => reading.map(({ paper }) => paper);

test("each role goes to the paper that ranks highest for it", () => {
  const cites = { 1: [7], 2: [7], 3: [7], 13: [7] };
  expect(computeReadingOrder(input({ cites, facts: { 2: { isReview: true }, 9: { year: 2024 } } }), 5, 1)).toEqual([
    { paper: 7, role: "foundation", why: "cited by 3 of the 12 papers in cluster 1" },
    {
      paper: 2,
      role: "review",
      why: "a review that shares references with 11 of the 12 papers in cluster 1, and cites 1",
    },
    { paper: 4, role: "core", why: "shares references with 11 of the 12 papers in cluster 1" },
    { paper: 9, role: "recent", why: "from 2024; shares references with 11 of the 12 papers in cluster 1" },
    { paper: 5, role: "bridge", why: "shares references with 11 of the 12 papers in cluster 1 and 1 outside it" },
  ]);
});

test("clusters take turns in proportion to their size", () => {
  expect(papersIn(computeReadingOrder(input(), 6)).map((paper) => (paper < 12 ? 1 : 2))).toEqual([1, 2, 1, 1, 2, 1]);
});

test("a cited paper comes before those that cite it, and papers that cite each other both stay", () => {
  const order = papersIn(computeReadingOrder(input({ cites: { 4: [17], 17: [11], 0: [1], 1: [0] } }), Infinity));
  expect(order.slice(0, 3)).toEqual([11, 17, 4]);
  expect(order.toSorted((a, b) => a - b)).toEqual([...Array(18).keys()]);
});

test("a retracted paper is never chosen, and a second edition comes last", () => {
  const order = papersIn(
    computeReadingOrder(input({ facts: { 4: { isRetracted: true }, 1: { title: "PAPER 0" } } }), Infinity, 1),
  );
  expect(order).not.toContain(4);
  expect([order.length, order.at(-1)]).toEqual([11, 1]);
});
