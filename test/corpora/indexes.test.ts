// Runs the commands against strict stand-ins of the three services, with their rate limits on.
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { shared } from "../support/shared.js";

const load = (name) => import(pathToFileURL(shared("tools", name)).href);
const { faults, startCrossref, startPubmed, startSemanticScholar } = await load("index-standins.mjs");
const { bareDoi, readWorks } = await load("openalex-standin.mjs");

const pmidOf = (work) => work.ids?.pmid?.match(/\d+/)?.[0];
const doiOf = (work) => bareDoi(work.doi);
const all = readWorks(shared("openalex/works/knee-stem-cells.jsonl.gz"));
const isUnique = (work, read) => all.filter((other) => read(other) === read(work)).length === 1;
// Works that every index has under one identifier, so that a plain count needs no rules for duplicates.
const works = all.filter((work) => pmidOf(work) && doiOf(work) && isUnique(work, doiOf) && isUnique(work, pmidOf));
const seeds = works.filter((work) => work.referenced_works.length > 20).slice(0, 12);

const SERVICES = {
  pubmed: [startPubmed, "PUBMED_BASE_URL"],
  crossref: [startCrossref, "CROSSREF_BASE_URL"],
  "semantic-scholar": [startSemanticScholar, "S2_BASE_URL"],
};

async function against(index, options, env) {
  const [start, variable] = SERVICES[index];
  const standin = await start({ works, perSecond: true, ...options });
  onTestFinished(standin.close);
  const review = await quickReview();
  review.env = { [variable]: standin.url, ...env };
  return { standin, review };
}

const listDois = async (review) =>
  (await review.data("read list", { fields: ["doi"], limit: "all" })).papers.map(({ doi }) => doi).sort();

test("a PubMed search past a lowered cap finds what a plain count does", async () => {
  const { standin, review } = await against("pubmed", { cap: 60 }, { NCBI_API_KEY: "invented-key-5f3a9c" });
  const expected = works.filter(({ title }) => /\bknee\b/i.test(title));
  expect(expected.length).toBeGreaterThan(120);
  const data = await review.data("seed", { index: ["pubmed"], equation: "TI=knee", max_results: "all" });
  expect(data).toMatchObject({
    records_read: expected.length,
    truncated: false,
  });
  // On a busy machine the stand-in may close an idle connection just as a request goes out, which is then retried.
  expect(data.usage.requests - data.usage.retries).toBe(standin.usage.requests);
  expect(await listDois(review)).toEqual(expected.map(doiOf).sort());
  expect(standin.usage.refused).toBe(0);
});

test.each([
  ["pubmed", "both"],
  ["crossref", "backward"],
  ["semantic-scholar", "both"],
])("resolving and chaining in %s find what a plain count does", async (index, direction) => {
  const { standin, review } = await against(index);
  const file = review.put("dois.txt", seeds.map(doiOf).join("\n"));
  const { resolve } = await review.data("seed", { from_file: [file], resolve: true, index: [index] });
  expect(resolve).toMatchObject({ resolved: seeds.length, not_found: [] });
  const data = await review.data("chain", { index: [index], direction, max_candidates: "all", max_citing: "all" });

  const open = seeds.filter((seed) => index !== "semantic-scholar" || !doiOf(seed).startsWith("10.1016/"));
  const isCited = ({ id }) => open.some((seed) => seed.referenced_works.includes(id));
  const isCiter = (work) => direction === "both" && seeds.some(({ id }) => work.referenced_works.includes(id));
  const expected = works.filter((work) => seeds.includes(work) || isCited(work) || isCiter(work));
  expect(await listDois(review)).toEqual(expected.map(doiOf).sort());
  // A stand-in gives a reference outside its works without an identifier, and that cannot be followed.
  const followed = open.filter((seed) => works.some(({ id }) => seed.referenced_works.includes(id)));
  expect(data).toMatchObject({ truncated: false, origins_without_references: seeds.length - followed.length });
  expect(standin.usage.refused).toBe(0);
});

test("Semantic Scholar's cut lists of citers are read page by page", async () => {
  const countCiters = ({ id }) => works.filter((work) => work.referenced_works.includes(id)).length;
  const origin = works.find((work) => countCiters(work) >= 12 && countCiters(work) <= 18);
  const { review } = await against("semantic-scholar", { maxNested: 5, maxLimit: 500, hideReferences: () => true });
  await review.data("seed", { from_file: [review.put("dois.txt", doiOf(origin))] });
  const data = await review.data("chain", { index: ["semantic-scholar"], direction: "forward" });
  expect(data).toMatchObject({ candidates_found: countCiters(origin), truncated: false });
});

const ids = seeds.slice(0, 3).map(doiOf);

test.each([
  ["pubmed", ["pubmedLimit", "pubmedLostHistory", "pubmedCutXml", "html500"]],
  ["crossref", ["crossrefLimit", "html500", "html504"]],
  ["semantic-scholar", ["semanticScholarLimit", "html504"]],
])("%s: %j are survived", async (index, names) => {
  const { review } = await against(index, { fault: (number) => faults[names[number - 1]]?.() });
  expect(await review.data("seed", { index: [index], ids })).toMatchObject({
    papers_added: 3,
    usage: { retries: names.length },
  });
});

test.each([
  ["pubmed", "pubmedCutXml", "UPSTREAM_UNAVAILABLE"],
  ["crossref", "crossrefLimit", "RATE_LIMITED"],
  ["semantic-scholar", "html504", "UPSTREAM_TIMEOUT"],
])("%s: a lasting %s gives %s, and the run resumes without asking twice", async (index, name, subcode) => {
  const { standin, review } = await against(index, { fault: (number) => number > 1 && faults[name]() });
  const input = { index: [index], ids: [...ids, "10.5555/none"] };
  expect((await review.call("seed", input)).error).toMatchObject({ subcode, retryable: true });
  standin.options.fault = undefined;
  expect(await review.data("seed", input)).toMatchObject({
    papers_added: 3,
    not_found: ["10.5555/none"],
    usage: { reused: 1, requests: 1 },
  });
});
