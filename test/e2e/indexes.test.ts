import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { paper, startCrossref, startPubmed, startScholar } from "../support/index-servers.js";
import { faults, startOpenAlex } from "../support/openalex-server.js";
import { range, work } from "../support/works.js";

async function reviewWith(...servers) {
  const review = await quickReview();
  review.env = Object.assign({}, ...servers.map(({ env }) => env));
  return review;
}
const listDois = async (review) =>
  (await review.data("read list", { fields: ["doi"], limit: "all" })).papers.map(({ doi }) => doi).sort();
const toBibtex = ({ n, title, family, year }) =>
  `@article{k${n}, title={${title}}, author={${family}, Petra}, year={${year}}}\n`;

test("a PubMed strategy is sent as it is, gets past the cap, and is stored as PubMed read it", async () => {
  const pubmed = await startPubmed({ papers: range(1, 30).map((n) => paper(n)), cap: 8 });
  const review = await reviewWith(pubmed);
  const equation = '"Wetlands"[mh] AND xyzzy';
  const { data, warnings } = await review.call("seed", { index: ["pubmed"], equation, max_results: "all" });
  expect(new URLSearchParams(pubmed.requests[0].body).get("term")).toBe(equation);
  expect(data).toMatchObject({
    papers_added: 30,
    truncated: false,
    dropped_words: ["xyzzy"],
    executed_query: 'read as "Wetlands"[mh]',
  });
  expect(data.usage.by_index.pubmed.requests).toBe(pubmed.requests.length);
  expect(warnings.join()).toContain("dropped xyzzy");
  expect((await review.data("read prisma")).searches).toMatchObject([
    { source: "PubMed", query: equation, executed_query: data.executed_query },
  ]);
});

test("a PMID that PubMed counts and never lists is a shortfall", async () => {
  const pubmed = await startPubmed({ papers: range(1, 30).map((n) => paper(n)), lost: 7 });
  const review = await reviewWith(pubmed);
  const data = await review.data("seed", { index: ["pubmed"], equation: "fen[tiab]" });
  expect(data).toMatchObject({ truncated: true, shortfall: { announced: 30, received: 29 } });
  expect(pubmed.requests.length).toBeLessThan(20);
});

test.each([
  ["an empty second page", (page) => (page === 1 ? range(1, 100) : []), 100, 2],
  ["the same page with ever new cursors", () => range(1, 100), 100, 2],
  ["three works too few", (page) => range(page * 100 - 99, Math.min(page * 100, 297)), 297, 4],
])("an OpenAlex search with %s stops and is reported as short", async (_, listPage, received, requests) => {
  const fault = (page) => ({
    status: 200,
    body: { meta: { count: 300, next_cursor: `c${page}` }, results: listPage(page).map((n) => work(n)) },
  });
  const review = await reviewWith(await startOpenAlex({ works: [], fault }));
  const shortfall = { announced: 300, received };
  expect(await review.data("seed", { equation: "fen", max_results: "all" })).toMatchObject({
    truncated: true,
    shortfall,
    usage: { requests },
  });
  const { searches, notes } = await review.data("read prisma");
  expect(searches).toMatchObject([{ shortfall, capped: false }]);
  expect(notes.join()).toContain(`announced 300 works in a search and gave ${received}`);
});

test("a preprint's DOI resolves to the work that OpenAlex has under the article's DOI", async () => {
  const title = "Rewetting restores moss cover on drained fens";
  const article = work(1, { title, locations: [{ landing_page_url: "https://doi.org/10.1101/pre.1" }] });
  const openalex = await startOpenAlex({ works: [article, work(2)] });
  const review = await reviewWith(openalex);
  const file = review.put(
    "a.bib",
    `@misc{a, title={${title}}, doi={10.1101/pre.1}}\n@article{b, title={Fen study 2}, doi={10.5555/w2}}`,
  );
  const data = await review.data("seed", { from_file: [file], resolve: true });
  expect(data).toMatchObject({
    total_papers: 2,
    resolve: { resolved: 2, mismatched: [], not_found: [] },
    usage: { requests: 1 },
  });
  await review.data("seed", { ids: ["W1"], refresh: true });
  const { papers } = await review.data("read list", { ids: ["10.1101/pre.1", "10.5555/w1"], fields: ["source_id"] });
  expect(papers).toMatchObject([{ source_id: "W1" }]);
});

test.each([
  [{ ids: ["W1", "W2"] }, faults.queryTimeout(), { subcode: "UPSTREAM_TIMEOUT", retryable: true }],
  [
    { equation: "fen*" },
    { status: 400, body: { message: "The search expands to more terms than allowed." } },
    { subcode: "QUERY_TOO_COMPLEX" },
  ],
  [
    { equation: "fen" },
    { status: 403, body: { error: "Forbidden", code: "key_not_activated" } },
    { message: expect.stringContaining("activate it at") },
  ],
])("OpenAlex's refusal of %j is explained", async (input, reply, error) => {
  const review = await reviewWith(await startOpenAlex({ works: [], fault: () => reply }));
  expect((await review.call("seed", input)).error).toMatchObject(error);
});

test("a chain in three indexes unites their finds, and PRISMA says what only each found", async () => {
  // Paper 1 cites 2 and 3. Papers 4, 5 and 6 cite it, and 6 has no identifier.
  const papers = [
    paper(1, { cites: [2, 3], withheld: true }),
    paper(2),
    paper(3),
    ...[4, 5].map((n) => paper(n, { cites: [1] })),
    paper(6, { cites: [1], doi: undefined }),
  ];
  const pick = (...numbers) => ({ papers: papers.filter(({ n }) => numbers.includes(n)) });
  const review = await reviewWith(
    await startPubmed(pick(1, 2, 4, 5)),
    await startCrossref(pick(1, 2, 3)),
    await startScholar(pick(1, 2, 3, 4, 6)),
  );
  await review.data("seed", { from_file: [review.put("seed.txt", "10.5555/w1\n")] });
  const { data, warnings } = await review.call("chain", { index: ["pubmed", "crossref", "semantic-scholar"] });
  expect(data).toMatchObject({
    new_candidates: 5,
    candidates_found: 5,
    truncated: false,
    saturation: { rounds: [{ new_candidates: 5 }] },
  });
  expect(warnings.join()).toMatch(/withhold the references of 1 work/);
  const { indexes, searches, flow } = await review.data("read prisma");
  expect(indexes).toMatchObject([
    { name: "Crossref", papers: 2, found_only_here: 1 },
    { name: "PubMed", papers: 3, found_only_here: 1 },
    { name: "Semantic Scholar", papers: 2, found_only_here: 1 },
  ]);
  expect(searches.slice(1).map(({ chain }) => chain.iteration)).toEqual([1, 1, 1]);
  expect(flow.citations_results).toBe(5);
  await review.data("validate", { deep: true });
});

test("a later chain in another index counts for the papers that the library already has", async () => {
  const papers = [paper(1, { cites: [2] }), paper(2, { cites: [3] }), paper(3), paper(4, { cites: [1], year: 2024 })];
  const review = await reviewWith(await startPubmed({ papers }), await startCrossref({ papers }));
  await review.data("seed", { index: ["pubmed"], ids: ["1"] });
  expect(await review.data("chain", { index: ["pubmed"], since: "2025-01-01" })).toMatchObject({ new_candidates: 0 });
  expect(await review.data("chain", { index: ["pubmed"], depth: 2 })).toMatchObject({ new_candidates: 3 });
  await review.data("chain", { index: ["crossref"], direction: "backward" });
  expect((await review.data("read prisma")).indexes).toMatchObject([
    { name: "Crossref", papers: 1, found_only_here: 0 },
    { name: "PubMed", found_only_here: 2 },
  ]);
});

test("if one of several indexes fails, nothing is stored, the fix drops it, and its key is kept out", async () => {
  const key = "invented-key-77c1e0";
  const papers = [paper(1), paper(2)];
  const crossref = await startCrossref({ papers });
  const pubmed = await startPubmed({
    papers,
    fault: () => ({ status: 400, body: { error: "API key invalid", "api-key": key } }),
  });
  const review = (await reviewWith(crossref, pubmed)).with({ env: { NCBI_API_KEY: key, B2G_LOG: "debug" } });
  const ids = ["10.5555/w1", "10.5555/w2"];
  const { stdout, stderr } = await review.text("seed", "--json", "--ids", ...ids, "--index", "crossref", "pubmed");
  const { error } = JSON.parse(stdout);
  expect(error).toMatchObject({
    subcode: "AUTH_REQUIRED",
    message: expect.stringMatching(/^PubMed failed.*NCBI_API_KEY/),
  });
  expect(error.fix_command).toBe(`b2g seed --ids ${ids.join(" ")} --index crossref`);
  const files = readdirSync(review.path("cache"), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect([stdout, stderr, ...files.map((file) => readFileSync(join(file.parentPath, file.name)))].join()).not.toContain(
    key,
  );
  expect(await review.ok(...error.fix_command.split(" ").slice(1))).toMatchObject({
    papers_added: 2,
    usage: { requests: 0, reused: 1 },
  });
});

test("a title match needs title, first author and year to agree, and one work only", async () => {
  const twin = paper(4, { n: 14, doi: "10.5555/twin" });
  const served = [paper(1), paper(2, { year: 1990 }), paper(3, { family: "Vance" }), paper(4), twin];
  const review = await reviewWith(await startCrossref({ papers: served }));
  const file = review.put(
    "a.bib",
    `${range(1, 5)
      .map((n) => toBibtex(paper(n)))
      .join("")}@misc{x, title={A report without an author}}`,
  );
  const { resolve, total_papers } = await review.data("seed", {
    from_file: [file],
    resolve: true,
    match_titles: true,
    index: ["crossref"],
  });
  expect([resolve.resolved, total_papers]).toEqual([1, 6]);
  expect(resolve.unmatched.map(({ reason }) => reason)).toEqual([
    "no_agreement",
    "no_agreement",
    "ambiguous",
    "no_agreement",
    "incomplete",
  ]);
  expect((await listDois(review)).filter(Boolean)).toEqual(["10.5555/w1"]);
  expect((await review.data("read list", { ids: resolve.unmatched.map(({ id }) => id) })).papers).toHaveLength(5);
});

test("Crossref's retractions are flagged, and its preprint links suggest a duplicate and a study", async () => {
  const relation = { "is-preprint-of": [{ "id-type": "doi", id: "10.5555/W2" }] };
  const papers = [
    paper(1, { crossref: { type: "posted-content", relation } }),
    paper(2, { family: "Vance", title: "Quite another wording", crossref: { "updated-by": [{ type: "retraction" }] } }),
    paper(3, { crossref: { "update-to": [{ type: "retraction" }] } }),
  ];
  const review = await reviewWith(await startCrossref({ papers }));
  const ids = papers.map(({ doi }) => doi);
  expect(await review.data("seed", { index: ["crossref"], ids: [...ids, "10.5555/none"] })).toMatchObject({
    papers_added: 3,
    not_found: ["10.5555/none"],
  });
  const listed = (await review.data("read list", { fields: ["doi"] })).papers;
  expect(listed.filter((one) => one.is_retracted).map(({ doi }) => doi)).toEqual(["10.5555/w2"]);
  expect((await review.data("read duplicates")).suspected).toMatchObject([
    { reason: expect.stringContaining("preprint") },
  ]);
  await review.data("curate accept", { ids });
  expect((await review.data("read studies")).suggested).toHaveLength(1);
});

test("what an index cannot do is a usage error that names one that can", async () => {
  const review = await reviewWith();
  for (const [command, input, able] of [
    ["seed", { index: ["crossref"], equation: "fen" }, "pubmed"],
    ["seed", { index: ["crossref"], ids: ["31452104"] }, "pubmed"],
    ["seed", { index: ["pubmed"], ids: ["W1"] }, "openalex"],
    ["seed", { index: ["pubmed"], resolve: true, match_titles: true }, "crossref"],
    ["chain", { index: ["crossref"], direction: "forward" }, "semantic-scholar"],
  ]) {
    expect(await review.call(command, input)).toMatchObject({
      exit_code: 1,
      error: { message: expect.stringContaining(`--index ${able}`) },
    });
  }
});
