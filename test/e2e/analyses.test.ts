import { beforeAll, describe, expect, test } from "vitest";
import { ANALYSIS_NAMES } from "../../src/domain/analyses/index.js";
import { quickReview } from "../support/in-process.js";
import { parseGraphml } from "../support/networks.js";

const record = (title, year, fields) =>
  `PT J\nAU Orlu, P\nTI ${title}\nSO FEN REVIEW\nPY ${year}\nDI 10.5555/${year}\n${Object.entries(fields)
    .map((field) => `${field.join(" ")}\n`)
    .join("")}ER\n\n`;

// The second paper cites the first. The third cites the second, and the first under two spellings.
const WOS = `FN Clarivate Analytics Web of Science\nVR 1.0\n${[
  record("Moss on drained fens", 2018, {
    DE: "peat bog; moss; review",
    ID: "CARBON; WATER",
    VL: "7",
    BP: "40",
    TC: "9",
  }),
  record("Carbon after rewetting", 2019, {
    DE: "peatbog; moss; review",
    ID: "CARBON",
    CR: "Orlu P, 2018, FEN REV, V7, P40, DOI 10.5555/2018",
    TC: "2",
  }),
  record("Sedges and water tables", 2020, {
    DE: "mire; sedge",
    CR: "Orlu P, 2018, FEN REV, V7, P40\n   Orlu P., 2018, FEN REVIEW, DOI 10.5555/2018\n   Orlu P, 2019, FEN REV, DOI 10.5555/2019",
  }),
  record("Methane from ditches", 2021, { ID: "CARBON; WATER; MOSS" }),
].join("")}EF\n`;

let review = null;
const analyse = (name, flags) => review.data("read analysis", { name, ...flags });

beforeAll(async () => {
  review = await quickReview();
  await review.data("seed", { from_file: [review.put("savedrecs.txt", WOS)] });
  review.put("thesaurus.txt", "label\treplace by\nmire\tpeat bog\npeat-bog\tPeatland\nreview\t\n");
});

const toCounts = (pairs) =>
  Object.fromEntries(pairs.flatMap(([name, count]) => (name === null ? [] : [[name.toLowerCase(), count]])));
const countKeywords = async (flags) =>
  toCounts(
    (await review.data("read stats", { group_by: "keyword", ...flags })).groups.map(({ key, count }) => [key, count]),
  );

describe("the choice of keywords", () => {
  test.each([
    [{ keywords: "index" }, { carbon: 3, water: 2, moss: 1 }],
    [
      { keywords: "author", min_occurrences: 2 },
      { "peat bog": 2, moss: 2, review: 2 },
    ],
    [
      { keywords: "both", thesaurus: "thesaurus.txt", min_occurrences: 2 },
      { peatland: 3, carbon: 3, moss: 3, water: 2 },
    ],
    [
      { keywords: "index", where: "year:2019.." },
      { carbon: 2, water: 1, moss: 1 },
    ],
  ])("%j gives the same counts in read stats, an analysis and a build", async (flags, counts) => {
    expect(await countKeywords(flags)).toEqual(counts);
    const { rows } = await analyse("trends", { min_occurrences: 1, ...flags });
    expect(toCounts(rows.map(({ keyword, papers }) => [keyword, papers]))).toEqual(counts);
    await review.data("build", { kind: ["keyword_cooccurrence"], ...flags });
    const { nodes } = parseGraphml(review.read("networks", "keyword_cooccurrence", "network.graphml"));
    expect(toCounts([...nodes.values()].map(({ label, occurrences }) => [label, Number(occurrences)]))).toEqual(counts);
  });

  test("without the flags, index terms stand in only where the authors gave no keywords", async () => {
    expect(await countKeywords()).toEqual({
      moss: 3,
      review: 2,
      "peat bog": 1,
      peatbog: 1,
      mire: 1,
      sedge: 1,
      carbon: 1,
      water: 1,
    });
  });

  test("an analysis takes author keywords where half the papers have them, and says which", async () => {
    expect((await analyse("trends", { where: "year:2020.." })).parameters.keywords).toBe("author");
    expect(await analyse("trends", { where: "year:2021" })).toMatchObject({
      parameters: { keywords: "index", where: "year:2021" },
      coverage: { papers: 1, with_keywords: 1 },
    });
  });

  test("a build is stale once --where matches other papers", async () => {
    await review.data("curate tag", { where: "year:..2019", add: ["early"] });
    await review.data("build", { where: "tag:early" });
    const isStale = async () =>
      (await review.call("export", { preview: true })).warnings.some((text) => text.includes("stale"));
    expect(await isStale()).toBe(false);
    await review.data("curate tag", { where: "year:2020", add: ["early"] });
    expect(await isStale()).toBe(true);
  });
});

describe("read analysis", () => {
  test("a work cited under two spellings is cited once", async () => {
    expect((await analyse("papers")).rows).toMatchObject([
      { label: "Orlu 2018", citations: 9, local: 2, per_year: 2.25 },
      { label: "Orlu 2019", citations: 2, local: 1 },
      { label: "Orlu 2020", citations: null, local: 0 },
      { label: "Orlu 2021" },
    ]);
    expect((await analyse("references")).rows).toMatchObject([{ doi: "10.5555/2018", papers: 2 }, { papers: 1 }]);
  });

  test("only the chosen papers give local citations", async () => {
    expect((await analyse("papers", { where: "year:..2019" })).rows[0].local).toBe(1);
  });

  test("pages follow each other", async () => {
    expect(await analyse("papers", { limit: 2, offset: 1 })).toMatchObject({
      rows: [{ year: 2019 }, { year: 2020 }],
      count: 4,
      truncated: true,
      next_offset: 3,
    });
  });

  test("missing data is explained, whatever the analysis", async () => {
    expect(await analyse("countries")).toMatchObject({
      rows: [],
      reason: expect.stringMatching(/No paper has a country.*affiliations/),
    });
    for (const name of ANALYSIS_NAMES)
      expect(await analyse(name, { where: "year:1900" }), name).toMatchObject({
        rows: [],
        reason: expect.stringContaining("--where"),
      });
  });

  test.each([
    [{ name: "lotka", of: "author" }, "--of applies to impact, bursts, not to lotka"],
    [{ name: "bursts", of: "author" }, "--of takes one of keyword, reference"],
    [{ name: "overview", growth_years: [2020, 2010] }, "the earlier first"],
  ])("%j is refused", async (input, message) => {
    expect(await review.call("read analysis", input)).toMatchObject({
      exit_code: 1,
      error: { message: expect.stringContaining(message) },
    });
  });

  test("the terminal shows a table", async () => {
    const { stdout } = await review.text("read", "analysis", "impact", "--of", "source");
    expect(stdout).toMatch(
      /Source +Papers +Fractional +Citations +Local +h +g +m +Normalised\nFEN REVIEW +4 +4 +11 +3 +2 +2 +0\.50 +1\n/,
    );
  });
});
