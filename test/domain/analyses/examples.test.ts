// The worked examples of docs/methods/analyses.md. Every expected value was calculated by hand.
import { describe, expect, test } from "vitest";
import { findBursts } from "../../../src/domain/analyses/bursts.js";
import { linkThemes } from "../../../src/domain/analyses/evolution.js";
import { linkKeywords, measureThemes } from "../../../src/domain/analyses/themes.js";
import { formatValue } from "../../../src/domain/analyses/wording.js";
import { analyse, citing, pick, repeat, toItems } from "./papers.js";

describe("overview", () => {
  const papers = [...repeat(2, { year: 2018 }), ...repeat(8, { year: 2020 })];

  test("growth is compound, and empty years are listed", () => {
    const { summary, rows } = analyse("overview", papers);
    expect(summary).toMatchObject({ growth_percent: 100, mean_age: 0.4, reference_year: 2020 });
    expect(pick(rows, "papers")).toEqual([2, 0, 8]);
  });

  test("the user's years replace the defaults", () => {
    const { summary } = analyse("overview", papers, { growth_years: [2018, 2019], reference_year: 2021 });
    expect(summary).toMatchObject({ growth_percent: -100, mean_age: 1.4 });
  });

  test("one year has no growth, and unknown values are not zero", () => {
    const { summary } = analyse("overview", [{ year: 2020, citations: 6, countries: ["US", "DE"] }, {}]);
    expect(summary).toMatchObject({
      growth_percent: null,
      mean_citations: 6,
      international_percent: 100,
      mean_authors: null,
    });
  });
});

describe("impact", () => {
  const byA = (counts) => counts.map((citations, at) => ({ citations, authors: ["A"], year: 2016 + at }));

  test("h, g and m", () => {
    expect(analyse("impact", byA([10, 4, 3, 1, 0])).rows).toMatchObject([{ h: 3, g: 4, m: 0.6, citations: 18 }]);
    expect(analyse("impact", byA([100, 0])).rows).toMatchObject([{ g: 2 }]);
  });

  test("fractional counts, with ties by name", () => {
    const { rows } = analyse("impact", [{ authors: ["B", "A"] }, { authors: ["D", "B", "C", "A"] }]);
    expect(pick(rows, "name")).toEqual(["A", "B", "C", "D"]);
    expect(rows[0]).toMatchObject({ fractional: 0.75, citations: null, h: null, local: null });
  });

  test("normalised citations, which a year without citations lacks", () => {
    const papers = [...[0, 2, 10].map((citations) => ({ citations, year: 2020 })), { citations: 0, year: 2021 }];
    expect(pick(analyse("papers", papers).rows, "normalised")).toEqual([2.5, 0.5, 0, null]);
  });
});

test("Bradford's zones when a third is met exactly", () => {
  const papers = [3, 2, 1, 1, 1, 1].flatMap((count, at) => repeat(count, { sources: [`J${at}`] }));
  expect(analyse("bradford", papers).summary.zones).toEqual([
    { zone: 1, sources: 1, papers: 3, ratio: null },
    { zone: 2, sources: 2, papers: 3, ratio: 2 },
    { zone: 3, sources: 3, papers: 3, ratio: 1.5 },
  ]);
});

describe("Lotka's law", () => {
  test("both fits", () => {
    const papers = [36, 9, 4].flatMap((authors, at) =>
      Array.from({ length: authors }, (_, author) => repeat(at + 1, { authors: [`${at} ${author}`] })).flat(),
    );
    expect(analyse("lotka", papers).summary).toMatchObject({
      exponent: expect.closeTo(2.745, 3),
      distance: expect.closeTo(0.058, 3),
      least_squares: { exponent: 2 },
    });
  });

  test("no fit if all authors have as many papers", () => {
    expect(analyse("lotka", [{ authors: ["A", "B"] }])).toMatchObject({
      summary: { exponent: null },
      reason: expect.any(String),
    });
  });
});

test("countries, by lead and by any address", () => {
  const papers = [
    { countries: ["US"], corresponding: "JP" },
    { countries: ["US", "DE"], corresponding: "DE" },
    { countries: ["DE", "FR", "US"], corresponding: "US" },
  ];
  expect(analyse("countries", papers).rows[0]).toMatchObject({ country: "US", single: 1, multiple: 1 });
  const { rows, summary } = analyse("countries", papers, { credit: "all" });
  expect(rows[0]).toMatchObject({ country: "US", country_name: "United States", single: 1, multiple: 2 });
  expect(summary.links.map(Object.values)).toEqual([
    ["DE", "US", 2],
    ["DE", "FR", 1],
    ["FR", "US", 1],
  ]);
});

test("the historiograph has the citations among its own rows", () => {
  const papers = citing("AB", "AC", "BC");
  expect(analyse("historiograph", papers).rows).toMatchObject([
    { id: "A", local: 2, cites: [] },
    { id: "B", local: 1, cites: ["A"] },
    { id: "C", local: 0, cites: ["A", "B"] },
  ]);
  expect(analyse("historiograph", papers, { limit: 2 })).toMatchObject({ count: 3, rows: [{ id: "A" }, { id: "B" }] });
});

test("spectroscopy cuts its window at the ends, and drops impossible years", () => {
  const cites = [2, 3, 10, 4, 5].flatMap((count, at) =>
    Array.from({ length: count }, (_, work) => `${2000 + at} ${work}`),
  );
  const { rows, summary } = analyse("spectroscopy", [{ year: 2010, cites: [...cites, "1400 old", "2012 later"] }]);
  expect(rows[0].year).toBe(2002);
  expect(
    pick(
      rows.toSorted((a, b) => a.year - b.year),
      "deviation",
    ),
  ).toEqual([-1, -0.5, 6, -0.5, 0]);
  expect(summary).toEqual({ references: 26, with_year: 24 });
});

test("trend topics", () => {
  const papers = [2015, 2016, 2018, 2019, 2019, 2020].map((year) => ({ year, keywords: ["peat"] }));
  expect(analyse("trends", [...papers, { year: 2020, keywords: ["rare"] }]).rows).toMatchObject([
    { keyword: "peat", papers: 6, quartiles: [2016.5, 2018.5, 2019], median_year: 2018, mean_year: 2017.8333 },
  ]);
});

describe("bursts", () => {
  const papers = [1, 1, 8, 8, 1, 1].flatMap((hits, at) => [
    ...repeat(hits, { year: 2001 + at, keywords: ["peat", "bog"] }),
    ...repeat(20 - hits, { year: 2001 + at, keywords: ["bog"] }),
    { year: 2001 + at },
  ]);

  test("one burst, among the papers that have keywords", () => {
    expect(analyse("bursts", papers).rows).toMatchObject([
      { name: "peat", first: 2003, last: 2004, strength: expect.closeTo(5.735, 3), open: false },
    ]);
    expect(analyse("bursts", papers, { min_duration: 3 }).rows).toEqual([]);
  });

  test("growth of the whole field is no burst", () => {
    expect(findBursts([1, 2, 4, 8], [10, 20, 40, 80])).toEqual([]);
  });
});

describe("main path", () => {
  const arcs = ["AC", "BC", "CD", "CE", "DE", "DF"];

  test.each([
    ["spc", [3, 3, 4, 2, 2, 2]],
    ["splc", [3, 3, 6, 3, 4, 4]],
    ["spnp", [5, 5, 9, 3, 4, 4]],
  ])("%s weights", (weight, weights) => {
    const { top } = analyse("main-path", citing(...arcs), { weight }).summary;
    expect(arcs.map((arc) => top.find(({ cited, citing }) => cited + citing === arc).weight)).toEqual(weights);
  });

  test("the path, with ties to the smaller id", () => {
    const { rows, summary } = analyse("main-path", citing(...arcs));
    expect(pick(rows, "id")).toEqual(["A", "C", "D", "E"]);
    expect(summary).toMatchObject({ arcs: 6, heaviest_arc: 4, path_weight: 9, paths: 6, cycles: 0 });
  });

  test("key routes", () => {
    expect(pick(analyse("main-path", citing(...arcs), { key_routes: 3 }).rows, "id")).toEqual([
      "A",
      "B",
      "C",
      "D",
      "E",
    ]);
  });

  test("papers that cite each other are one node", () => {
    const { rows, summary } = analyse("main-path", citing(...arcs, "ED"));
    expect(summary).toMatchObject({ arcs: 4, cycles: 1, largest_cycle: 2 });
    expect(rows).toMatchObject([{ id: "A" }, { id: "C" }, { id: "D", in_cycle_with: ["E"] }, { id: "F" }]);
  });

  test("counts past 2⁵³ are exact", () => {
    const layers = Array.from({ length: 70 }, (_, at) =>
      ["a", "b"].map((side) => ({ id: side + at, cites: at > 0 ? [`a${at - 1}`, `b${at - 1}`] : [] })),
    );
    const { summary } = analyse("main-path", layers.flat());
    expect(summary).toMatchObject({ paths: String(2n ** 70n), heaviest_arc: String(2n ** 68n) });
    expect(formatValue(summary.paths)).toBe("1.180e21");
  });
});

test("equivalence, and Callon's centrality and density", () => {
  const lists = ["ab", "ab", "a", "a", "b", "bcd", "cd"].map((letters) => [...letters]);
  const network = linkKeywords(toItems(lists), 1);
  // The example has no link between b and d, although the paper that links b to c must also have d.
  const kept = [...network.edges.weight.keys()].filter(
    (at) => !(network.edges.source[at] === 1 && network.edges.target[at] === 3),
  );
  const edges = Object.fromEntries(
    Object.entries(network.edges).map(([key, values]) => [key, kept.map((at) => values[at])]),
  );
  expect(edges.weight).toEqual([0.25, 0.125, 1]);
  expect(measureThemes({ ...network, edges }, [0, 0, 1, 1])).toEqual([
    { name: "a", centrality: 1.25, density: 12.5, papers: 6, keywords: ["a", "b"] },
    { name: "c", centrality: 1.25, density: 50, papers: 2, keywords: ["c", "d"] },
  ]);
});

describe("thematic evolution", () => {
  const toTheme = (letters) => ({ name: letters, keywords: [...letters] });

  test("the inclusion index", () => {
    expect(linkThemes([toTheme("abc")], ["bcde", "af", "gh"].map(toTheme))).toEqual([
      { from: "abc", to: "bcde", inclusion: 0.6667, shared: ["b", "c"] },
      { from: "abc", to: "af", inclusion: 0.5, shared: ["a"] },
    ]);
  });

  test("a cut year ends the earlier period, and a theme without a link is kept", () => {
    const papers = [
      [2000, "abc"],
      [2001, "abc"],
      [2002, "bcde"],
      [2002, "gh"],
    ].map(([year, letters]) => ({ year, keywords: [...letters] }));
    const { summary, rows } = analyse("evolution", papers, { cut: [2001], min_occurrences: 1 });
    expect(summary.periods).toMatchObject([
      { label: "2000–2001", papers: 2, themes: [{ name: "a" }] },
      { label: "2002", papers: 2, themes: [{ name: "b" }, { name: "g" }] },
    ]);
    expect(rows).toMatchObject([{ from: "a", to: "b", inclusion: 0.6667 }]);
  });
});
