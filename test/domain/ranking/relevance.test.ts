import fc from "fast-check";
import { expect, test } from "vitest";
import { hashRecordTerms } from "../../../src/domain/keywords/terms.js";
import { computeRelevance } from "../../../src/domain/ranking/relevance.js";
import { createEvidenceFinder, describeEvidence } from "../../../src/domain/ranking/why.js";
import { emptyRecord } from "../../../src/domain/records/record.js";

/**
 * Builds the input from a list of papers. `cites` holds positions in `papers`, or higher numbers for other cited works.
 */
function buildInput(papers) {
  const pairs = papers.flatMap(({ cites = [] }, at) => cites.map((work) => [at, work]));
  const flags = (name) => Uint8Array.from(papers, (paper) => Number(Boolean(paper[name])));
  return {
    citations: {
      papers: papers.length,
      works: 200,
      citing: Int32Array.from(pairs, ([paper]) => paper),
      cited: Int32Array.from(pairs, ([, work]) => work),
    },
    terms: papers.map(({ title }) => hashRecordTerms({ ...emptyRecord("other"), title })),
    isKnownRelevant: flags("relevant"),
    isRejected: flags("rejected"),
    hasReviewType: flags("review"),
  };
}

const scores = (papers) => [...computeRelevance(buildInput(papers)).scores];

function why(papers, paper) {
  const input = buildInput(papers);
  const evidence = createEvidenceFinder(input, computeRelevance(input))(paper, papers[paper].title ?? "");
  return describeEvidence(evidence, "seed", (index) => `paper ${index}`);
}

test("one shared reference scores as worked out by hand", () => {
  // Each paper has two links: itself (1 of 2 papers has it, weight ln 3) and the reference (both have it, weight ln
  // 1.5).
  const cosine = Math.log(1.5) / (Math.log(3) + Math.log(1.5));
  expect(scores([{ relevant: true, cites: [50] }, { cites: [50] }])[1]).toBeCloseTo(cosine / 4, 4);
});

test("a rare reference counts for more than one that everybody cites", () => {
  const others = Array.from({ length: 10 }, () => ({ cites: [50] }));
  const [, rare, common] = scores([{ relevant: true, cites: [50, 51] }, { cites: [51] }, ...others]);
  expect(rare).toBeGreaterThan(common);
  expect(common).toBeGreaterThan(0);
});

test("papers without references rank by the words that are typical of the relevant papers", () => {
  const others = Array.from({ length: 30 }, (_, at) => ({ title: `Fen topic${at}` }));
  const [, , typical, searched] = scores([
    { relevant: true, title: "Fen methane" },
    { relevant: true, title: "Fen methane flux" },
    { title: "Methane chambers" },
    { title: "Fen chambers" },
    ...others,
  ]);
  expect(typical).toBeGreaterThan(searched);
});

test("a link to a close paper counts, unless that paper is rejected", () => {
  const papers = (rejected) => [{ relevant: true, cites: [50] }, { cites: [50], rejected }, { cites: [1] }];
  expect(scores(papers(false))[2]).toBeGreaterThan(0);
  expect(why(papers(false), 2)).toBe("linked to 1 paper close to the seeds");
  expect(scores(papers(true))[2]).toBe(0);
});

test("a review counts half, unless the relevant papers are reviews", () => {
  const papers = (review) => [{ relevant: true, cites: [50], review }, { cites: [50] }, { cites: [50], review: true }];
  const [, study, review] = scores(papers(false));
  expect(review).toBeCloseTo(study / 2, 3);
  expect(why(papers(false), 2)).toBe("shares 1 reference with paper 0; counts less as a review");
  expect(scores(papers(true))[2]).toBe(study);
});

test("a relevant paper is not similar to itself, even if it cites itself", () => {
  const papers = [{ relevant: true, title: "Moss clocks", cites: [0, 50] }, { title: "Reed" }];
  expect(scores(papers)).toEqual([0, 0]);
  expect(why(papers, 0)).toMatch(/^no citation/);
});

test("why counts citers, and papers that cite it together with a relevant paper", () => {
  const papers = [{ relevant: true, cites: [1] }, {}, { cites: [0, 1] }, { cites: [0, 1] }, { cites: [1] }];
  expect(why(papers, 1)).toBe("cited by 1 seed; cited alongside seeds by 2 papers");
});

test("scores lie between 0 and 1, and numbering the papers backwards changes no bit of any cosine", () => {
  const anyPaper = fc.record({
    relevant: fc.boolean(),
    title: fc.subarray(["fen", "moss", "reed", "peat", "flux", "review"]).map((words) => words.join(" ")),
    cites: fc.uniqueArray(fc.nat(59), { maxLength: 20 }),
  });
  const predicate = (papers) => {
    const flip = (work) => (work < papers.length ? papers.length - 1 - work : work);
    const backwards = papers.map((paper) => ({ ...paper, cites: paper.cites.map(flip).reverse() })).reverse();
    const [one, other] = [papers, backwards].map((order) => computeRelevance(buildInput(order)));
    expect(other.neighbourValues.toReversed()).toEqual(one.neighbourValues);
    expect(other.scores.toReversed()).toEqual(one.scores);
    expect(one.scores.every((score) => score >= 0 && score <= 1)).toBe(true);
  };
  fc.assert(fc.property(fc.array(anyPaper, { maxLength: 40, size: "max" }), predicate), { seed: 3, numRuns: 25 });
});
