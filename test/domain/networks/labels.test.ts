import { expect, test } from "vitest";
import { toKeywordPhrase } from "../../../src/domain/keywords/phrases.js";
import { findSpelling, Vocabulary } from "../../../src/domain/keywords/vocabulary.js";
import { findThemes } from "../../../src/domain/networks/labels.js";
import { logLikelihoodRatio } from "../../../src/domain/networks/term-scores.js";
import { toSparseRows } from "../../support/networks.js";

const readTitles = (titles) =>
  new Vocabulary({ titles, keywords: toSparseRows(titles.map(() => [])), keywordNames: [] });

function themes(...clusters) {
  const vocabulary = readTitles(clusters.flat());
  let paper = 0;
  return findThemes(
    clusters.map((own) => ({ papers: Int32Array.from(own, () => paper++), shares: Float64Array.from(own, () => 1) })),
    vocabulary,
  );
}

test("the ratio is G² of the two-by-two table, with a sign", () => {
  const byHand = 2 * (10 * Math.log(10 / 3) + 10 * Math.log(10 / 17) + 5 * Math.log(5 / 12) + 75 * Math.log(75 / 68));
  expect(logLikelihoodRatio(10, 20, 5, 80)).toBeCloseTo(byHand, 9);
  expect(logLikelihoodRatio(5, 80, 10, 20)).toBeCloseTo(-byHand, 9);
});

test("phrases end at stop words and punctuation, and keep only the capitals of acronyms", () => {
  const paper = readTitles(["A Study of Deep Peat Cores: MRI in 2020"]).getPaperTerms(0);
  const texts = paper.terms.map((term) => findSpelling(paper, term));
  expect(texts).toEqual(["deep", "peat", "deep peat", "cores", "peat cores", "deep peat cores", "MRI"]);
});

test("a keyword and a title phrase are one term despite case, hyphens, plurals and a bracketed sense", () => {
  const texts = { titles: ["Bog-Bodies"], keywords: toSparseRows([[0]]), keywordNames: ["Bog body (archaeology)"] };
  const { terms, keywords } = new Vocabulary(texts).getPaperTerms(0);
  expect(keywords).toEqual(terms);
  expect(toKeywordPhrase("PEAT MOSS").text).toBe("peat moss");
});

test("a label is what sets a cluster apart, as a whole phrase, and not what all papers say", () => {
  const about = (subject) =>
    ["Wales", "Chile", "Norway", "Japan", "Kenya"].map((place) => `Peatlands: ${subject} in ${place}`);
  const [first, second] = themes(about("dissolved organic carbon"), about("testate amoebae"));
  expect([first.terms[0], second.terms[0]]).toEqual(["dissolved organic carbon", "testate amoebae"]);
  expect(first.label).toMatch(/^Dissolved organic carbon/);
  expect(first.terms).not.toContain("organic carbon");
});

test("a label leaves out a topic that few of the cluster's papers have, however distinctive", () => {
  const titles = (count, subject) => Array.from({ length: count }, (_, at) => `${subject} ${1000 + at}`);
  const [mixed] = themes(
    [...titles(14, "Testate amoebae"), ...titles(50, "Drainage"), ...titles(36, "Peatlands")],
    [...titles(15, "Drainage"), ...titles(85, "Peatlands")],
  );
  expect(mixed.label).toBe("Drainage");
  expect(mixed.terms).toContain("testate amoebae");
});

test("editions of one title count once", () => {
  const titles = [
    ...Array(5).fill("The bog oak handbook"),
    "Reed beds in winter",
    "Cutting of reed beds",
    "Reed beds and birds",
  ];
  expect(themes(titles)[0].terms[0]).toBe("reed beds");
});

test("papers without words give no label, and names of Object.prototype members are ordinary words", () => {
  expect(themes([null, "1999"], ["constructor", "The constructor"]).map(({ label }) => label)).toEqual([
    "",
    "Constructor",
  ]);
});
