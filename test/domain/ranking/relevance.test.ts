import fc from "fast-check";
import { expect, test } from "vitest";
import { termsOf } from "../../../src/domain/keywords/terms.js";
import { computeRelevance } from "../../../src/domain/ranking/relevance.js";
import { evidenceFinder, inWords } from "../../../src/domain/ranking/why.js";
import { emptyRecord } from "../../../src/domain/records/record.js";

/** `cites` holds positions in `papers`, or higher numbers for works outside. */
function inputOf(papers) {
  const pairs = papers.flatMap(({ cites = [] }, at) => cites.map((work) => [at, work]));
  const flags = (name) => Uint8Array.from(papers, (paper) => Number(Boolean(paper[name])));
  return {
    citations: {
      papers: papers.length,
      works: 200,
      citing: Int32Array.from(pairs, ([paper]) => paper),
      cited: Int32Array.from(pairs, ([, work]) => work),
    },
    terms: papers.map(({ title }) => termsOf({ ...emptyRecord("other"), title })),
    isAnchor: flags("anchor"),
    isRejected: flags("rejected"),
    typedReview: flags("review"),
  };
}

const scores = (papers) => [...computeRelevance(inputOf(papers)).scores];

function why(papers, paper) {
  const input = inputOf(papers);
  const evidence = evidenceFinder(input, computeRelevance(input))(paper, papers[paper].title ?? "");
  return inWords(evidence, "seed", (anchor) => `paper ${anchor}`);
}

test("one shared reference scores as worked out by hand", () => {
  // Each paper is itself (held by 1 of 2, weight ln 3) and the reference (held by 2, weight ln 1.5).
  const cosine = Math.log(1.5) / (Math.log(3) + Math.log(1.5));
  expect(scores([{ anchor: true, cites: [50] }, { cites: [50] }])[1]).toBeCloseTo(cosine / 4, 4);
});

test("a rare reference counts for more than one that everybody cites", () => {
  const crowd = Array.from({ length: 10 }, () => ({ cites: [50] }));
  const [, rare, common] = scores([{ anchor: true, cites: [50, 51] }, { cites: [51] }, ...crowd]);
  expect(rare).toBeGreaterThan(common);
  expect(common).toBeGreaterThan(0);
});

test("papers without references rank by the words that set the anchors apart", () => {
  const crowd = Array.from({ length: 30 }, (_, at) => ({ title: `Fen topic${at}` }));
  const [, , telling, searched] = scores([
    { anchor: true, title: "Fen methane" },
    { anchor: true, title: "Fen methane flux" },
    { title: "Methane chambers" },
    { title: "Fen chambers" },
    ...crowd,
  ]);
  expect(telling).toBeGreaterThan(searched);
});

test("a link to a close paper counts, unless that paper is rejected", () => {
  const papers = (rejected) => [{ anchor: true, cites: [50] }, { cites: [50], rejected }, { cites: [1] }];
  expect(scores(papers(false))[2]).toBeGreaterThan(0);
  expect(why(papers(false), 2)).toBe("linked to 1 paper close to the seeds");
  expect(scores(papers(true))[2]).toBe(0);
});

test("a review counts half, unless the anchors are reviews", () => {
  const papers = (review) => [{ anchor: true, cites: [50], review }, { cites: [50] }, { cites: [50], review: true }];
  const [, study, review] = scores(papers(false));
  expect(review).toBeCloseTo(study / 2, 3);
  expect(why(papers(false), 2)).toBe("shares 1 reference with paper 0; counts less as a review");
  expect(scores(papers(true))[2]).toBe(study);
});

test("an anchor is not close to itself, even if it cites itself", () => {
  const papers = [{ anchor: true, title: "Moss clocks", cites: [0, 50] }, { title: "Reed" }];
  expect(scores(papers)).toEqual([0, 0]);
  expect(why(papers, 0)).toMatch(/^no citation/);
});

test("why counts citers, and papers that cite it beside an anchor", () => {
  const papers = [{ anchor: true, cites: [1] }, {}, { cites: [0, 1] }, { cites: [0, 1] }, { cites: [1] }];
  expect(why(papers, 1)).toBe("cited by 1 seed; cited alongside seeds by 2 papers");
});

test("scores lie between 0 and 1, and numbering the papers backwards changes no bit of any cosine", () => {
  const anyPaper = fc.record({
    anchor: fc.boolean(),
    title: fc.subarray(["fen", "moss", "reed", "peat", "flux", "review"]).map((words) => words.join(" ")),
    cites: fc.uniqueArray(fc.nat(59), { maxLength: 20 }),
  });
  const holds = (papers) => {
    const flip = (work) => (work < papers.length ? papers.length - 1 - work : work);
    const backwards = papers.map((paper) => ({ ...paper, cites: paper.cites.map(flip).reverse() })).reverse();
    const [one, other] = [papers, backwards].map((order) => computeRelevance(inputOf(order)));
    expect(other.passed.toReversed()).toEqual(one.passed);
    expect(other.scores.toReversed()).toEqual(one.scores);
    expect(one.scores.every((score) => score >= 0 && score <= 1)).toBe(true);
  };
  fc.assert(fc.property(fc.array(anyPaper, { maxLength: 40, size: "max" }), holds), { seed: 3, numRuns: 25 });
});
