import { readdirSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom, shuffle } from "../../src/domain/common/random.js";
import { exampleWorks } from "../../src/sources/example/works.js";
import { splitCommandLine } from "../support/binary.js";
import { naivePairs, parseGraphml } from "../support/networks.js";
import { startOpenAlex } from "../support/openalex-server.js";
import { newReview } from "../support/review.js";
import { work } from "../support/works.js";

const COUPLING = "bibliographic_coupling";
const graphOf = (review, name) => parseGraphml(review.read("networks", name, "network.graphml"));
const reportOf = (data, name) => data.networks.find((network) => network.name === name);
const labelledEdges = ({ nodes, edges }) =>
  edges.map(([a, b, weight]) => [nodes.get(a).label, nodes.get(b).label, weight]);
const follow = (review, line) => review.ok(...splitCommandLine(line).slice(1));

const WORKS = [
  work(1, { cites: [91, 92], authors: [1, 2, 3], keywords: ["Peat", "Turba", "Carbon"], year: 2001, language: "es" }),
  work(2, { cites: [91, 92, 1], authors: [1, 3], keywords: ["peat", "Carbon"], year: 2010, language: "es" }),
  work(3, { cites: [93, 92, 1], authors: [2, 4], keywords: ["Reeds", "Birds"], year: 2015 }),
  work(4, { cites: [93], authors: [5], keywords: ["Reeds", "Carbon"], year: 2020 }),
];

describe("counting", () => {
  const numbers = (most, length) => fc.uniqueArray(fc.integer({ min: 1, max: most }), { maxLength: length });
  const paper = fc.record({
    cites: numbers(45, 8),
    authors: numbers(20, 5),
    keywords: numbers(15, 5),
    places: numbers(9, 3),
  });

  function workOf({ cites, authors, keywords, places }, at) {
    const made = work(at + 1, {
      cites: cites.filter((cited) => cited !== at + 1),
      authors,
      keywords: keywords.map((k) => `k${k}`),
    });
    if (authors.length > 0) {
      made.authorships[0].institutions = places.map((n) => ({
        id: `https://openalex.org/I${n}`,
        display_name: `Place ${n}`,
      }));
    }
    return made;
  }

  function naiveNetworks(works, counting) {
    const short = (url) => url.split("/").at(-1);
    const references = new Map(works.map((one) => [short(one.id), one.referenced_works.map(short)]));
    const citersOf = (cited) => [...references.keys()].filter((citing) => references.get(citing).includes(cited));
    const lists = [...references.values()];
    const pairs = (groups) => naivePairs(groups, counting);
    const citations = [...references].flatMap(([citing, list]) =>
      list.filter((id) => references.has(id)).map((id) => [`${citing} ${id}`, 1]),
    );
    return {
      [COUPLING]: pairs([...new Set(lists.flat())].map(citersOf)),
      cocitation: pairs(lists.map((list) => list.filter((cited) => citersOf(cited).length > 1))),
      citation: Object.fromEntries(citations),
      author_collab: pairs(works.map((one) => one.authorships.map(({ author }) => short(author.id)))),
      institution_collab: pairs(
        works.map((one) => one.authorships.flatMap((each) => each.institutions.map(({ id }) => short(id)))),
      ),
      keyword_cooccurrence: pairs(works.map((one) => one.keywords.map((keyword) => keyword.display_name))),
    };
  }

  test.each(["full", "fractional"])("every network equals a naive count (%s)", async (counting) => {
    const check = async (papers) => {
      const works = papers.map(workOf);
      const review = await newReview({ works });
      const preview = (await review.ok("status")).build_preview;
      const data = await review.ok("build", "--counting", counting);
      for (const [kind, expected] of Object.entries(naiveNetworks(works, counting))) {
        const { nodes, edges, directed } = graphOf(review, kind);
        const nameOf = (id) => nodes.get(id).doi?.replace("10.5555/w", "W") ?? id;
        const keyOf = (...ends) => (directed ? ends.map(nameOf) : ends.map(nameOf).sort()).join(" ");
        const close = Object.entries(expected).map(([pair, weight]) => [pair, expect.closeTo(weight, 9)]);
        expect(Object.fromEntries(edges.map(([a, b, weight]) => [keyOf(a, b), weight])), kind).toEqual(
          Object.fromEntries(close),
        );
        const ends = new Set(Object.keys(expected).flatMap((pair) => pair.split(" ")));
        expect(new Set([...nodes.keys()].map(nameOf))).toEqual(ends);
        expect(reportOf(data, kind)).toMatchObject({ nodes: ends.size, edges: close.length });
        expect(preview.find((each) => each.kind === kind).would_be_empty).toBe(close.length === 0);
      }
    };
    const libraries = fc.array(paper, { minLength: 2, maxLength: 30, size: "max" });
    await fc.assert(fc.asyncProperty(libraries, check), { seed: counting.length, numRuns: 2, endOnFailure: true });
  });

  test("shuffled imports give the same bytes, with fractions, pruning and threads", async () => {
    const works = exampleWorks();
    const mixed = shuffle(works, seededRandom(5));
    const [one, other] = await Promise.all([newReview({ works }), newReview({ works: mixed.slice(100) })]);
    await other.seed(mixed.slice(0, 100), "rest.jsonl");
    const filesOf = async (review) => {
      await review.ok("build", "--counting", "fractional", "--max-edges", 4000, "--max-nodes", 150);
      const entries = readdirSync(review.path("networks"), { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      return entries.map(({ parentPath, name }) => [name, readFileSync(`${parentPath}/${name}`, "latin1")]);
    };
    const files = await filesOf(one);
    expect(files.length).toBeGreaterThan(18);
    expect(await filesOf(other.with({ env: { LC_ALL: "tr_TR.UTF-8", TZ: "Asia/Tokyo" } }))).toEqual(files);
  });

  test("blank authors make no node", async () => {
    const review = await newReview();
    await review.seed('title,year,authors\nCold fens,2014,"Orlu, P.; ; Dask, M.;"\n', "papers.csv");
    await review.ok("build");
    expect(labelledEdges(graphOf(review, "author_collab"))).toEqual([["Dask, M.", "Orlu, P.", 1]]);
  });

  test("a long author list is pruned with a warning, and each author's fractional strength is 1", async () => {
    const review = await newReview({ works: [work(1, { authors: [...Array(101).keys()].slice(1) })] });
    const { data, warnings } = await review.b2g(
      "build",
      "--kind",
      "author_collab",
      "--counting",
      "fractional",
      "--max-edges",
      1000,
    );
    expect(data.networks[0].pruned).toEqual({ nodes_total: 100, edges_total: 4950, links_per_node: 10 });
    expect(warnings.join()).toMatch(/pruned to \d+ of 4,950 links.*--max-edges all/);
    expect(new Set([...graphOf(review, "author_collab").nodes.values()].map(({ strength }) => strength))).toEqual(
      new Set([1]),
    );
  });
});

test("the files carry the attributes, metrics and cluster columns", async () => {
  const review = await newReview({
    works: [...WORKS, work(5, { cites: [93], title: "Very ".repeat(20), is_retracted: true })],
  });
  await review.ok("curate", "accept", "--ids", "W1");
  const { data, warnings } = await review.b2g("build", "--email", "a@b.example", "--max-citing", 5);
  expect(data).toMatchObject({
    networks_built: 6,
    scope: "all",
    thesaurus: null,
    maturity: { curated: true, empty_networks: ["institution_collab"] },
  });
  expect(warnings.join()).toMatch(/3 of 4 cited works are known only by id. b2g seed --resolve/);
  const nodes = [...graphOf(review, COUPLING).nodes.values()];
  expect(nodes.find(({ doi }) => doi === "10.5555/w1")).toMatchObject({
    label: "Fen study 1 (2001)",
    year: 2001,
    url: "https://doi.org/10.5555/w1",
    authors: "Ada Author1|Ada Author2|Ada Author3",
    is_seed: true,
    curation_status: "accepted",
    occurrences: 2,
    strength: 3,
    degree_centrality: 0.5,
  });
  expect(nodes.find(({ is_retracted }) => is_retracted).label).toBe(`${"Very ".repeat(12)}...`);
  expect(JSON.parse(review.read("networks", COUPLING, "metrics.json"))).toMatchObject({
    kind: COUPLING,
    nodes: 5,
    edges: 6,
    total_weight: 8,
    density: 0.6,
    num_components: 1,
    avg_clustering: expect.closeTo((4 + 1 / 3) / 5, 9),
    avg_clustering_estimated: false,
  });
  expect(parse(review.read("networks", COUPLING, "clusters.csv"), { columns: true })[0]).toMatchObject({
    cluster: "1",
    size: "3",
    seed_count: "3",
    accepted_count: "1",
    year_min: "2001",
    year_mean: "2008.7",
    top_authors: "Ada Author1|Ada Author2|Ada Author3|Ada Author4",
  });
  expect(review.read("networks", ".corpus_hash")).toBe(data.corpus_hash);
});

describe("empty networks", () => {
  test("say how many papers have references, and how to fetch them", async () => {
    const review = await newReview({ env: (await startOpenAlex({ works: [] })).env });
    await review.seed(
      "@article{a, title={Fen light}, year={2020}, doi={10.5555/a}}\n@article{b, title={Fen shade}, doi={10.5555/b}}",
      "a.bib",
    );
    const expected = {
      kind: COUPLING,
      reason: expect.stringContaining("0 of 2 papers have references"),
      fix_command: "b2g seed --resolve",
    };
    expect((await review.ok("status")).build_preview[0]).toEqual({ ...expected, would_be_empty: true });
    expect((await review.ok("build")).empty_networks[0]).toMatchObject(expected);
    expect(await review.ok("status")).toMatchObject({
      readiness: { ready: false },
      next_command: "b2g seed --resolve",
    });
    expect(graphOf(review, COUPLING).nodes.size).toBe(0);

    await review.ok("seed", "--resolve");
    expect(JSON.stringify(await review.ok("status")), "OpenAlex has neither").not.toContain("--resolve");
  });

  test("an empty library builds, and points to seed", async () => {
    const { empty_networks } = await (await newReview()).ok("build");
    expect(empty_networks.map(({ fix_command }) => fix_command)).toEqual(Array(6).fill("b2g seed --help"));
  });

  test.each([
    [["--kind", COUPLING, "--min-weight", 9], /the heaviest weighs 2/],
    [["--kind", "citation", "--min-weight", 2], /the heaviest weighs 1/],
    [["--kind", "keyword_cooccurrence", "--thesaurus", "drop.txt"], /thesaurus/],
    [["--spec", "late.yaml"], /filters .* leave 1 paper/],
  ])("name the option that emptied them, and suggest a command that works: %j", async (flags, reason) => {
    const review = await newReview({ works: WORKS });
    review.put("drop.txt", "label\treplace by\npeat\t\ncarbon\nbirds\t\n");
    review.put("late.yaml", `networks:\n  - {kind: ${COUPLING}, min_year: 2020}`);
    const [empty] = (await review.ok("build", ...flags)).empty_networks;
    expect(empty.reason).toMatch(reason);
    expect((await follow(review, empty.fix_command)).empty_networks).toEqual([]);
  });
});

describe("a thesaurus", () => {
  const keywordEdges = (review) => labelledEdges(graphOf(review, "keyword_cooccurrence"));

  test("in JSON joins keywords, for that build only", async () => {
    const review = await newReview({ works: WORKS.slice(0, 2) });
    review.put(
      "t.json",
      JSON.stringify({ concepts: { Peatland: { aliases_en: ["PEAT"], aliases_es: ["túrba"], note: "x" } } }),
    );
    const { thesaurus } = await review.ok("build", "--thesaurus", "t.json");
    expect(thesaurus).toMatchObject({ keywords_mapped: 2, keywords_total: 3, aliases_loaded: 3 });
    expect(keywordEdges(review)).toEqual([["Carbon", "Peatland", 2]]);
    await review.ok("build");
    expect(keywordEdges(review)).toHaveLength(3);
  });

  test("from VOSviewer, saved as UTF-16, joins and drops keywords and authors", async () => {
    const review = await newReview({ works: WORKS.slice(0, 2) });
    review.put(
      "t.txt",
      Buffer.from("\ufeffLabel\tReplace by\r\nturba\t\r\npeat\tPeat\r\nada author2\tAda Author1\r\n", "utf16le"),
    );
    await review.ok("build", "--thesaurus", "t.txt");
    expect(keywordEdges(review)).toEqual([["Carbon", "Peat", 2]]);
    expect(graphOf(review, "author_collab").edges).toEqual([["A1", "A3", 2]]);
  });
});

describe("a networks file", () => {
  test("applies every one of its fields", async () => {
    const review = await newReview({ works: WORKS });
    review.put(
      "networks.yaml",
      `networks:
        - {kind: ${COUPLING}, assortativity_attribute: language, clustering: louvain, layout: spring}
        - {kind: ${COUPLING}, name: heavy, min_weight: 2, clustering: null}
        - {kind: ${COUPLING}, min_year: 2010, max_year: 2015}
        - {kind: author_collab, keyword_filter: [REED], scope: seeds_only, resolution: 50, assortativity_attribute: year}`,
    );
    const { data, warnings } = await review.b2g("build", "--spec", "networks.yaml", "--min-weight", 7);
    expect(data.networks.map(({ name, nodes, edges, clusters }) => [name, nodes, edges, clusters])).toEqual([
      [COUPLING, 4, 4, 1],
      ["heavy", 3, 2, 0],
      [`${COUPLING}-2`, 2, 1, 1],
      ["author_collab", 2, 1, 2],
    ]);
    // Two of the four links join nodes with the same value, and each value has four of the eight link ends.
    expect(data.networks[0].assortativity).toMatchObject({
      attribute_assortativity: 0,
      community_composition: { 1: { en: 0.5, es: 0.5 } },
    });
    expect(data.networks[3].assortativity.community_composition).toEqual({ 1: { 2015: 1 }, 2: { 2015: 1 } });
    expect(JSON.parse(review.read("networks", COUPLING, "metrics.json")).assortativity).toEqual(
      data.networks[0].assortativity,
    );
    expect(new Set([...graphOf(review, COUPLING).nodes.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(4);
    expect(readdirSync(review.path("networks", "heavy"))).toEqual(["metrics.json", "network.graphml"]);
    expect(warnings.join()).toMatch(/--min-weight is ignored.*louvain runs Leiden.*spring runs ForceAtlas2/);
  });
});

test("bad input is refused with its cause, and nothing is built", async () => {
  const review = await newReview({ works: WORKS });
  const cases = [
    [
      "--spec",
      "networks:\n  - {kind: cocitation, min_wieght: 2}",
      /network 1: there is no key min_wieght. Did you mean min_weight/,
    ],
    ["--spec", "networks:\n  - {kind: coupling}", /Did you mean bibliographic_coupling/],
    ["--spec", "networks:\n  - {kind: citation, name: ../up}", /name cannot be/],
    ["--spec", "networks:\n  - {kind: citation, name: A}\n  - {kind: cocitation, name: a}", /two networks/],
    ["--spec", "networks: [", /not valid YAML/],
    ["--spec", "", /must have a list/],
    ["--thesaurus", '{"concepts": [1]}', /no "concepts" object/],
    ["--thesaurus", "label,replace by\na,b,c", /line 2/],
  ];
  await Promise.all(
    cases.map(async ([flag, content, message], at) => {
      expect((await review.fails(2, "build", flag, review.put(`input-${at}`, content))).message).toMatch(message);
    }),
  );
  expect((await review.fails(1, "build", "--spec", "nowhere.yaml")).message).toMatch(/not a file/);
  expect(await review.ok("build", "--preview")).toMatchObject({ preview: true, papers: 4 });
  expect(readdirSync(review.path("networks"))).toEqual([]);
  expect((await review.ok("status")).loop_state).toBe("SEEDED");
});
