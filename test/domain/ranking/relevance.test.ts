import fc from "fast-check";
import { expect, test } from "vitest";
import { PackedLists } from "../../../src/domain/common/packed-lists.js";
import { hashRecordText } from "../../../src/domain/keywords/terms.js";
import { computeRelevance } from "../../../src/domain/ranking/relevance.js";
import { createEvidenceFinder, describeEvidence } from "../../../src/domain/ranking/why.js";
import { emptyRecord } from "../../../src/domain/records/record.js";

/**
 * Builds the input from a list of papers. `cites` holds positions in `papers`, or higher numbers for other cited works.
 */
function buildInput(papers) {
  const pairs = papers.flatMap(({ cites = [] }, at) => cites.map((work) => [at, work]));
  const flags = (name) => Uint8Array.from(papers, (paper) => Number(Boolean(paper[name])));
  const texts = papers.map(({ title }) => hashRecordText({ ...emptyRecord("other"), title }));
  const canLearn = papers.some(({ accepted }) => accepted) && papers.some(({ rejected }) => rejected);
  return {
    citations: {
      papers: papers.length,
      works: 200,
      citing: Int32Array.from(pairs, ([paper]) => paper),
      cited: Int32Array.from(pairs, ([, work]) => work),
    },
    terms: PackedLists.from(texts.map(({ words }) => words)),
    pairs: canLearn ? PackedLists.from(texts.map(({ pairs }) => pairs)) : undefined,
    isKnownRelevant: flags(papers.some(({ accepted }) => accepted) ? "accepted" : "relevant"),
    isRejected: flags("rejected"),
    hasReviewType: flags("review"),
  };
}

const scores = (papers) => [...computeRelevance(buildInput(papers)).scores];

function why(papers, paper) {
  const input = buildInput(papers);
  const evidence = createEvidenceFinder(input, computeRelevance(input)).findEvidence(paper, papers[paper].title ?? "");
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
  expect(why(papers(true), 2)).toMatch(/linked to 1 rejected paper$/);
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

test("scores lie between 0 and 1, and renumbering and reordering the references changes no bit", () => {
  const anyPaper = fc.record({
    status: fc.constantFrom("relevant", "accepted", "rejected", "undecided"),
    title: fc.subarray(["fen", "moss", "reed", "peat", "flux", "review"]).map((words) => words.join(" ")),
    cites: fc.uniqueArray(fc.nat(59), { maxLength: 20 }),
  });
  const predicate = (drawn) => {
    const papers = drawn.map((paper) => ({ ...paper, [paper.status]: true }));
    const flip = (work) => (work < papers.length ? work : 199 - work);
    const backwards = papers.map((paper) => ({ ...paper, cites: paper.cites.map(flip).reverse() }));
    const [one, other] = [papers, backwards].map((order) => computeRelevance(buildInput(order)));
    expect(other.neighbourValues).toEqual(one.neighbourValues);
    expect(other.scores).toEqual(one.scores);
    expect(one.scores.every((score) => score >= 0 && score <= 1)).toBe(true);
  };
  fc.assert(fc.property(fc.array(anyPaper, { maxLength: 40, size: "max" }), predicate), { seed: 3, numRuns: 25 });
});

test("one acceptance and one rejection give the ridge solution worked out by hand", () => {
  // The two decided papers share nothing, so each coefficient is its target over (1 + its penalty). The penalties are
  // 4 × (1/2) ÷ (3/4) and 4 × (1/2) ÷ (1/4), which gives 3/11 and −1/9.
  const [, , like, unlike, neither] = scores([
    { accepted: true, title: "Moss" },
    { rejected: true, title: "Reed" },
    { title: "Moss" },
    { title: "Reed" },
    { title: "Sedge" },
  ]);
  expect(like).toBeCloseTo((3 / 11 + 1 / 9) / (1 + 1 / 9), 3);
  expect(neither).toBeCloseTo(1 / 9 / (1 + 1 / 9), 3);
  expect(unlike).toBe(0);
});

test("rejections count against words, word order and references, and why names the words", () => {
  const papers = [
    { accepted: true, title: "Knee repair in patients", cites: [50] },
    { rejected: true, title: "Knee repair in rabbits", cites: [60] },
    { title: "Hip grafts in patients" },
    { title: "Hip grafts in Rabbits" },
    { cites: [50] },
    { cites: [60] },
    { title: "Knee repair" },
    { title: "Repair knee" },
  ];
  const [, , patients, rabbits, citesGood, citesBad, inOrder, reversed] = scores(papers);
  expect(patients).toBeGreaterThan(rabbits);
  expect(citesGood).toBeGreaterThan(citesBad);
  expect(inOrder).toBeGreaterThan(reversed);
  expect(why(papers, 2)).toMatch(/typical words \(patients\)$/);
  expect(why(papers, 3)).toMatch(/has words typical of the rejected papers \(rabbits\)$/);
});

test("with rejections alone, papers like the rejected ones go last", () => {
  const seeds = ["Fen rabbits", "Fen moss", "Fen rabbits", "Fen moss"].map((title) => ({ relevant: true, title }));
  const [, rabbits, moss] = scores([{ rejected: true, title: "Fen rabbits" }, ...seeds]);
  expect(moss).toBeGreaterThan(rabbits);
});

test.each([
  ["Meta-learning for peat maps", false],
  ["Peer review of peat maps", false],
  ["Peat maps: a meta-analysis", true],
  ["Meta analyses of peat maps", true],
  ["A systematic review of peat maps", true],
])("whether %s is a review: %s", (title, isReview) => {
  expect(computeRelevance(buildInput([{ relevant: true }, { title }])).isDiscounted(1)).toBe(isReview);
});
