import { expect, test } from "vitest";
import { rowAt } from "../../../src/domain/common/sparse-rows.js";
import { findFrequentTerms } from "../../../src/domain/keywords/frequent-terms.js";
import { keepRelevantTerms, scoreTermRelevance } from "../../../src/domain/networks/term-relevance.js";

function termsOf(abstracts, minimum) {
  const { ids, ofPapers } = findFrequentTerms(
    abstracts.map((abstract) => ({ title: null, abstract })),
    minimum,
  );
  return abstracts.map((_, paper) => Array.from(rowAt(ofPapers, paper), (term) => ids[term]).sort());
}

test("a term counts once in a paper, and never runs across a sentence", () => {
  expect(termsOf(["Peat bogs store carbon. Carbon loss in peat bogs", "The peat bog. Carbon carbon"], 2)).toEqual([
    ["carbon", "peat bog"],
    ["carbon", "peat bog"],
  ]);
});

test("a shorter term counts only outside a longer one", () => {
  const abstracts = ["Raised peat bogs", "Raised peat-bog", "Peat", "Peat and raised peat bogs"];
  expect(termsOf(abstracts, 2)).toEqual([
    ["raised peat bog"],
    ["raised peat bog"],
    ["peat"],
    ["peat", "raised peat bog"],
  ]);
});

test("markup, headings and copyright lines give no terms, and digits stay", () => {
  const abstract =
    "Level of care: CO<sub>2</sub> flux. Field sites: fens. (C) 2010 Fen Press B.V. All rights reserved.";
  expect(termsOf([abstract], 1)).toEqual([["co2 flux", "fen"]]);
});

test("relevance is the divergence of a term's links from all links", () => {
  const ofPapers = { start: Int32Array.of(0, 2, 4), items: Int32Array.of(0, 1, 0, 2) };
  for (const relevance of scoreTermRelevance(ofPapers, 3)) expect(relevance).toBeCloseTo(Math.log(2), 9);
});

test("a term that goes with every other is dropped first", () => {
  const ofPapers = { start: Int32Array.of(0, 3, 6), items: Int32Array.of(0, 1, 2, 0, 3, 4) };
  expect([...keepRelevantTerms(ofPapers, 5).items]).toEqual([1, 2, 3]);
});
