import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { seededRandom } from "../../src/domain/common/random.js";
import { quickReview } from "../support/in-process.js";
import { range, work } from "../support/works.js";

const WORDS = ["art", "Arts", "cartilage", "peat", "PEATLAND", "tourbière", "moss", "Straße", "fen", "CO2", "été"];
const PLAIN = ["art", "arts", "cartilage", "peat", "peatland", "tourbiere", "moss", "strasse", "fen", "co2", "ete"];
const random = seededRandom(7);
const pick = (items) => items[Math.floor(random() * items.length)];
const sentence = (length) =>
  range(1, length)
    .map(() => pick(WORDS) + pick([" ", " ", ", ", "-", " – "]))
    .join("")
    .trim();

const PAPERS = range(1, 40).map((number) => ({
  number,
  title: `${sentence(3)} n${number}`,
  abstract: number % 4 ? sentence(8) : undefined,
  keywords: range(1, number % 3).map(() => `${pick(WORDS)} ${pick(WORDS)}`),
  year: number % 7 ? 2000 + (number % 10) : null,
  cited_by_count: number * 3,
  type: pick(["article", "review"]),
  cites: range(1, 3).map(() => pick([1, 2, 3, 901, 902])),
}));

// A plain filter over the same papers, which shares no code with the program.
const wordsIn = (text = "") =>
  text
    .split(/[ ,–-]+/)
    .filter(Boolean)
    .map((word) => PLAIN[WORDS.indexOf(word)] ?? word);
const textsOf = (paper, field) =>
  ({ title: [paper.title], abstract: [paper.abstract], keyword: paper.keywords })[field] ?? [
    paper.title,
    paper.abstract,
    ...paper.keywords,
  ];
const inField = (field, text, holds) => ({
  text: field ? `${field}:(${text})` : `(${text})`,
  holds: (paper) => textsOf(paper, field).some((one) => holds(wordsIn(one))),
});

const field = fc.constantFrom("", "title", "abstract", "keyword");
const word = fc.constantFrom(...PLAIN);
const condition = fc.oneof(
  fc
    .tuple(field, fc.nat(WORDS.length - 1))
    .map(([name, at]) => inField(name, WORDS[at], (words) => words.includes(PLAIN[at]))),
  fc
    .tuple(field, word)
    .map(([name, one]) =>
      inField(name, `${one.slice(0, 3)}*`, (words) => words.some((w) => w.startsWith(one.slice(0, 3)))),
    ),
  fc
    .tuple(field, word, word)
    .map(([name, a, b]) =>
      inField(name, `"${a} ${b}"`, (words) => words.some((w, at) => w === a && words[at + 1] === b)),
    ),
  fc
    .tuple(field, word, word, fc.nat(2))
    .map(([name, a, b, gap]) =>
      inField(name, `${a} NEAR/${gap} ${b}`, (words) =>
        words.some((x, i) => x === a && words.some((y, j) => y === b && i !== j && Math.abs(i - j) <= gap + 1)),
      ),
    ),
  fc
    .integer({ min: 2000, max: 2009 })
    .map((year) => ({ text: `year:${year}..${year + 3}`, holds: (p) => p.year >= year && p.year <= year + 3 })),
  fc.nat(120).map((least) => ({ text: `citations:${least}..`, holds: (p) => p.cited_by_count >= least })),
  fc
    .constantFrom(1, 2, 901)
    .map((cited) => ({ text: `cites:W${cited}`, holds: (p) => p.number !== cited && p.cites.includes(cited) })),
  fc.constant({ text: "has:abstract", holds: (p) => p.abstract !== undefined }),
  fc.constant({ text: "type:review", holds: (p) => p.type === "review" }),
);
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    condition,
    tie("expression").map((a) => ({ text: `NOT (${a.text})`, holds: (p) => !a.holds(p) })),
    fc
      .tuple(tie("expression"), tie("expression"))
      .map(([a, b]) => ({ text: `(${a.text} AND ${b.text})`, holds: (p) => a.holds(p) && b.holds(p) })),
    fc
      .tuple(tie("expression"), tie("expression"))
      .map(([a, b]) => ({ text: `(${a.text} OR ${b.text})`, holds: (p) => a.holds(p) || b.holds(p) })),
  ),
}));

const select = async (review, where) =>
  (await review.data("read list", { where, fields: ["source_id"] })).papers
    .map(({ source_id }) => Number(source_id.slice(1)))
    .sort((a, b) => a - b);

test("--where selects what a plain filter does, for random expressions", async () => {
  const review = await quickReview(PAPERS.map(({ number, ...fields }) => work(number, fields)));
  const agrees = async ({ text, holds }) => {
    expect(await select(review, text), text).toEqual(PAPERS.filter(holds).map(({ number }) => number));
  };
  await fc.assert(fc.asyncProperty(expression, agrees), { seed: 19, numRuns: 80, endOnFailure: true });
});

describe("--where", () => {
  let review = null;
  beforeAll(async () => {
    const author = (display_name, country_code) => ({
      author: { display_name },
      institutions: [{ display_name: "Fen Institute", country_code }],
    });
    review = await quickReview([
      work(1, {
        title: "The art of peat'); DROP TABLE papers; --",
        authorships: [author("Petra Orlú", "NO")],
        cites: [2],
      }),
      work(2, {
        title: "Cartilage and 泥炭地の研究",
        language: "ja",
        authorships: [author("Petra Dask", "SE"), author("Milo Orlu", "SE")],
      }),
      work(3, { title: "Moss cover", year: null, doi: "https://doi.org/10.5555/a(3)", cites: [2] }),
    ]);
    await review.data("curate accept", { ids: ["W1"], by: "Ana Quirce" });
    await review.data("curate filter", { language: ["en"] });
  });

  test.each([
    ["art", [1]],
    ['"peat\'); DROP TABLE"', [1]],
    ["泥炭", [2]],
    ["c?rtilage OR *oss", [2, 3]],
    ["author:orlu", [1, 2]],
    ['author:"Orlu, Petra"', [1]],
    ["country:Sweden", [2]],
    ["language:Japanese", [2]],
    ["NOT year:2020", [3]],
    ["year:>2019 -art", [2]],
    ["status:accepted|rejected", [1, 2]],
    ["status:included", [1]],
    ['decided_by:"ana quirce"', [1]],
    ["decided_by:filter", [2]],
    ["cites:10.5555/w2", [1, 3]],
    ['cited_by:"10.5555/a(3)"', [2]],
    ["cluster:1", [1, 3]],
  ])("%s selects %j", async (where, expected) => {
    expect(await select(review, where)).toEqual(expected);
  });

  test.each([
    ["peat AND titel:moss", 10, "Did you mean title?"],
    ["(peat OR moss", 1, "never closed"],
    ["peat AND", 9, "A term is missing"],
    ["year:2020..2010", 6, "lower number first"],
    ["language:jp", 10, "ja (Japanese)"],
    ["status:done", 8, "Valid values"],
    ["year>2010", 1, "takes a colon"],
    ["title:peat NEAR/2 abstract:moss", 28, "one field"],
    [`${"(".repeat(200)}peat${")".repeat(200)}`, 101, "nested too deeply"],
    ["peat ".repeat(501), 2501, "too many terms"],
  ])("refuses a broken expression (%#), pointing at the place", async (where, position, advice) => {
    const { exit_code, error, data } = await review.call("read list", { where });
    expect([exit_code, data.position]).toEqual([1, position]);
    expect(error.message).toContain(advice);
  });

  test("takes the longest expressions that it allows", async () => {
    const many = range(1, 499).map((number) => `w*rd${number}`);
    expect(await select(review, [...many, "moss"].join(" OR "))).toEqual([3]);
    expect(await select(review, `"${"a*e ".repeat(12)}${"a ".repeat(125)}"`)).toEqual([]);
  });
});
