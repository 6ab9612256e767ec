import fc from "fast-check";
import { expect, test } from "vitest";
import { buildCitationLinks } from "../../../src/domain/ranking/citation-links.js";
import { createCoupledFinder } from "../../../src/domain/ranking/most-coupled.js";

const WORKS = 200;

/** Most papers cite the first few works, so that their lists of citers are long. */
const references = fc
  .tuple(fc.subarray([0, 1, 2]), fc.uniqueArray(fc.integer({ min: 3, max: WORKS - 1 }), { maxLength: 12 }))
  .map((lists) => lists.flat());
const library = fc.array(fc.record({ cites: references, isRelevant: fc.boolean() }), {
  minLength: 1,
  maxLength: 150,
  size: "max",
});

test("the most coupled paper is the one that comparing every pair gives", () => {
  const check = (papers) => {
    const pairs = papers.flatMap(({ cites }, paper) => cites.map((work) => [paper, papers.length + work]));
    const [citing, cited] = [0, 1].map((side) => Int32Array.from(pairs, (pair) => pair[side]));
    const works = papers.length + WORKS;
    const relevant = Int32Array.from(papers.keys()).filter((paper) => papers[paper].isRelevant);
    const find = createCoupledFinder(
      relevant,
      buildCitationLinks({ papers: papers.length, works, citing, cited }),
      works,
    );
    const expected = papers.map(
      ({ cites }, paper) =>
        Array.from(relevant, (other) => ({
          relevantPaper: other,
          references: papers[other].cites.filter((work) => cites.includes(work)).length,
        }))
          .filter(({ relevantPaper, references }) => relevantPaper !== paper && references > 0)
          .sort((a, b) => b.references - a.references)[0],
    );
    expect(papers.map((_, paper) => find(paper))).toEqual(expected);
  };
  fc.assert(fc.property(library, check), { seed: 1, numRuns: 25 });
});
