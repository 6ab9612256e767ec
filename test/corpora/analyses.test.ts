// Compares `read analysis` with an independent count of two real files. docs/methods/analyses.md explains the differences.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { linkThemes } from "../../src/domain/analyses/evolution.js";
import { linkKeywords, measureThemes } from "../../src/domain/analyses/themes.js";
import { joinedKeywordKey } from "../../src/domain/keywords/choice.js";
import { analyse as analysePapers, repeat } from "../domain/analyses/papers.js";
import { quickReview } from "../support/in-process.js";
import { shared } from "../support/shared.js";

const { files } = JSON.parse(readFileSync(shared("corpora/analyses-expected.json"), "utf8"));
const [WOS, OPENALEX] = Object.values(files);

const publicId = (row) => row.source_id ?? row.doi;
const without = (object, ...keys) => Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/** Lets every fraction differ in its fourth decimal, where two programs may round a half differently. */
function roughly(value) {
  if (Array.isArray(value)) return value.map(roughly);
  if (value && typeof value === "object")
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, roughly(each)]));
  return typeof value === "number" && !Number.isInteger(value) ? expect.closeTo(value, 3) : value;
}

/** Each expected row, but for the `ignored` keys, must equal the row of ours that has the same key. */
function expectRows(rows, expected, key, getOurs = (row) => row[key], ignored = []) {
  const ours = new Map(rows.toReversed().map((row) => [joinedKeywordKey(String(getOurs(row))), row]));
  for (const row of expected)
    expect
      .soft(ours.get(joinedKeywordKey(String(row[key]))), String(row[key]))
      .toMatchObject(roughly(without(row, key, ...ignored)));
}

function expectWithin(ours, theirs, share, what) {
  expect
    .soft(Math.abs(ours - theirs), `${what}: ${ours} against ${theirs}`)
    .toBeLessThanOrEqual(share === 0 ? 0 : Math.max(share * theirs, 1));
}

describe.each([
  ["Web of Science", "corpora/exports/wos-plaintext/bit-patterned-media.txt", WOS],
  ["OpenAlex", "openalex/works/knee-stem-cells.jsonl.gz", OPENALEX],
])("%s", (_, path, expected) => {
  // The other count matches references given as text by a simpler rule, so what rests on them is only close.
  const isExact = expected === OPENALEX;
  const byReferences = isExact ? [] : ["local"];
  let review = null;
  const analyse = (name, flags) => review.data("read analysis", { name, limit: "all", ...flags });

  beforeAll(async () => {
    review = await quickReview();
    await review.data("seed", { from_file: [shared(path)] });
  });

  test("overview", async () => {
    const { summary } = await analyse("overview");
    const { distinct } = expected.overview;
    expect.soft(summary).toMatchObject(roughly(without(expected.overview, "method", "distinct")));
    expect.soft(summary.distinct).toMatchObject({ sources: distinct.sources, countries: distinct.countries });
    // OpenAlex's keywords are assigned by machine, so here they are index terms.
    const vocabularies = [distinct.keywords, isExact ? distinct.keywords : distinct.index_keywords];
    expect.soft([summary.distinct.keywords, summary.distinct.index_keywords]).toEqual(vocabularies);
    expectWithin(summary.distinct.references, distinct.references, isExact ? 0 : 0.03, "references");
    expectWithin(summary.distinct.author_names, distinct.author_names, 0.02, "author names");
  });

  test("impact of sources and countries", async () => {
    for (const [of, { top }] of [
      ["source", expected.sources],
      ["country", expected.countries],
    ])
      expectRows((await analyse("impact", { of })).rows, top, "name", undefined, byReferences);
  });

  test("Bradford's zones", async () => {
    expect((await analyse("bradford")).summary.zones).toMatchObject(expected.bradford.zones);
  });

  test("countries", async () => {
    const { by_any_address, by_lead_country, links } = expected.country_collaboration;
    const all = await analyse("countries", { credit: "all" });
    expectRows(all.rows, by_any_address, "country");
    expect.soft(all.summary.links).toEqual(links);
    expectRows((await analyse("countries")).rows, by_lead_country, "country");
  });

  test("most cited papers and references", async () => {
    const { rows, summary } = await analyse("papers");
    // Our labels have the family name alone.
    const papers = [...expected.most_cited_papers.top, ...expected.local_citations.top];
    expectRows(rows, papers, "id", publicId, ["label", ...byReferences]);
    expect(rows.slice(0, 10).map(({ citations }) => citations)).toEqual(
      expected.most_cited_papers.top.map(({ citations }) => citations),
    );
    for (const { id, local } of papers) expectWithin(rows.find((row) => publicId(row) === id).local, local, 0.05, id);
    expectWithin(summary.links, expected.local_citations.links, isExact ? 0 : 0.015, "local citations");
    const references = (await analyse("references", { limit: 30 })).rows;
    for (const { id, papers } of expected.most_cited_references.top)
      expectWithin(references.find((row) => publicId(row) === id).papers, papers, isExact ? 0 : 0.06, id);
  });

  test("spectroscopy", async () => {
    const { rows, summary } = await analyse("spectroscopy");
    const { top, references, with_year } = expected.spectroscopy;
    if (isExact) expectRows(rows, top, "year", undefined, ["most_cited"]);
    expectWithin(summary.references, references, isExact ? 0 : 0.005, "references");
    expectWithin(summary.with_year, with_year, isExact ? 0 : 0.005, "with a year");
    for (const { year, references, most_cited } of top.slice(0, 3)) {
      const row = rows.find((each) => each.year === year);
      expectWithin(row.references, references, 0.01, year);
      expect.soft(most_cited).toContain(row.most_cited.split(" ")[0]);
    }
  });

  test("keywords, their trends and their bursts", async () => {
    const trends = await analyse("trends");
    expect(trends.parameters.keywords).toBe(isExact ? "index" : "author");
    expectRows(trends.rows, expected.trend_topics.top, "keyword");
    expectRows(
      (await analyse("trends", { keywords: "index" })).rows,
      expected.index_keywords.top,
      "name",
      (row) => row.keyword,
    );
    const { rows, summary } = await analyse("bursts");
    const { top } = expected.keyword_bursts;
    expect(rows.slice(0, top.length).map((row) => ({ ...row, name: row.name.toLowerCase() }))).toMatchObject(
      roughly(top),
    );
    expect(summary.bursts).toBe(expected.keyword_bursts.bursts);
  });

  test("bursts of references", async () => {
    const { rows, summary } = await analyse("bursts", { of: "reference" });
    const { top, bursts } = expected.reference_bursts;
    expectRows(rows, top.slice(0, isExact ? 10 : 2), "name", undefined, isExact ? [] : ["strength"]);
    expectWithin(summary.bursts, bursts, isExact ? 0 : 0.1, "bursts");
  });

  test("main path and key routes", async () => {
    const { main_path: paths } = expected;
    for (const weight of isExact ? ["spc", "splc", "spnp"] : ["spc"]) {
      const { rows, summary } = await analyse("main-path", { weight });
      expect.soft(rows.map(publicId), weight).toEqual(paths[weight].path);
      for (const key of ["heaviest_arc", "path_weight"])
        expectWithin(summary[key], paths[weight][key], isExact ? 0 : 0.1, key);
    }
    if (!isExact) return;
    const { rows, summary } = await analyse("main-path", { key_routes: 10 });
    expect(rows.map(publicId).sort()).toEqual(paths.spc.key_route_nodes);
    expect(summary).toMatchObject({ arcs: paths.arcs, cycles: paths.cycles, paths: paths.spc.paths });
    expect(summary.top.map(({ weight }) => weight)).toEqual(paths.spc.top.map(({ weight }) => weight));
  });

  // The other count keys on initials, which joins namesakes, or on OpenAlex ids, of which one person may have several.
  test("authors and Lotka's law", async () => {
    const { rows, count } = await analyse("impact", { limit: 30 });
    const { summary } = await analyse("lotka");
    if (isExact) {
      const ofOnePerson = expected.authors.top.filter(({ name }) => name.startsWith("Giuseppe Filardo"));
      expect(rows[0].name).toBe("Giuseppe Filardo");
      expect(rows[0].papers).toBeGreaterThanOrEqual(ofOnePerson[0].papers + ofOnePerson[1].papers);
      expect(count).toBeGreaterThan(expected.overview.distinct.author_names);
      expect(count).toBeLessThan(expected.overview.distinct.authors);
      expect(summary.exponent).toBeLessThan(expected.lotka.exponent);
    } else {
      const toFamily = ({ name, ...row }) => ({ ...row, name: `${name.split(",")[0]} ${row.papers}` });
      expectRows(rows.map(toFamily), expected.authors.top.slice(0, 6).map(toFamily), "name", undefined, byReferences);
      expectWithin(count, expected.overview.distinct.authors, 0.02, "authors");
      expect(summary.exponent).toBeCloseTo(expected.lotka.exponent, 1);
    }
  });

  test("Lotka's fits, on the other count's authors", () => {
    const papers = Object.entries(expected.lotka.authors_by_papers).flatMap(([written, authors]) =>
      repeat(Number(written), { authors: Array.from({ length: authors }, (_, at) => `${written} ${at}`) }),
    );
    expect(analysePapers("lotka", papers).summary).toEqual(roughly(without(expected.lotka, "method")));
  });

  // Further down, joining the spellings of one institution adds a paper here and there.
  test("the leading institutions", async () => {
    const top = expected.institutions.top
      .slice(0, 5)
      .map((row) => ({ ...row, name: row.name.replace(/ \[I\d+\]$/, "") }));
    expectRows((await analyse("impact", { of: "institution" })).rows, top, "name", undefined, [
      "fractional",
      ...byReferences,
    ]);
  });

  // The other count's clusters are greedy, so they are the input here, and only the measures are compared.
  test("Callon's measures and the inclusion index, on the other count's themes", async () => {
    // `read list` shows index terms for a paper without author keywords, so the file's own lines are read.
    const keywordLists = isExact
      ? (await review.data("read list", { limit: "all", fields: ["keywords"] })).papers.map(({ keywords }) => keywords)
      : readFileSync(shared(path), "utf8")
          .replace(/\r?\n {3}/g, " ")
          .match(/(?<=^DE ).*/gm)
          .map((line) => line.split(";"));
    const names = [...new Set(expected.themes.themes.flatMap(({ keywords }) => keywords))];
    const lists = keywordLists.map((own) =>
      names.flatMap((name, at) => (own.map(joinedKeywordKey).includes(joinedKeywordKey(name)) ? at : [])),
    );
    const start = Int32Array.from([0, ...lists.map(({ length }) => length)]);
    for (let at = 1; at < start.length; at++) start[at] += start[at - 1];
    const network = linkKeywords({ names, ofPapers: { start, items: Int32Array.from(lists.flat()) } }, 5);
    const clusters = network.keywords.map(({ name }) =>
      expected.themes.themes.findIndex(({ keywords }) => keywords.includes(name)),
    );
    expectRows(measureThemes(network, clusters), expected.themes.themes, "name", undefined, ["keywords"]);

    const { early, late, top } = expected.thematic_evolution;
    expect(linkThemes(early, late)).toEqual(expect.arrayContaining(top.map((link) => expect.objectContaining(link))));
  });
});
