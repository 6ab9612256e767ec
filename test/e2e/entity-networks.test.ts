import { expect, test } from "vitest";
import { DEFAULT_KINDS, NETWORK_KINDS } from "../../src/domain/networks/network.js";
import { quickReview } from "../support/in-process.js";
import { parseGraphml } from "../support/networks.js";
import { work } from "../support/works.js";

const FURTHER_KINDS = NETWORK_KINDS.filter((kind) => !DEFAULT_KINDS.includes(kind));
const COUNTRIES = { Ash: "US", Birch: "DE", Cedar: "FR" };

/** A work by these authors, each of whom has a country of their own. */
const paper = (number, names, fields) =>
  work(number, {
    authorships: names.map((name) => ({
      author: { display_name: `Ada ${name}` },
      institutions: [{ display_name: `${name} College`, country_code: COUNTRIES[name] }],
    })),
    primary_location: { source: { display_name: `${names.at(-1)} Letters` } },
    ...fields,
  });

const readGraph = (review, kind) => parseGraphml(review.read("networks", kind, "network.graphml"));

function readLinks(review, kind) {
  const { nodes, edges } = readGraph(review, kind);
  return edges.map(([source, target, weight]) => `${nodes.get(source).label} > ${nodes.get(target).label}: ${weight}`);
}

const COUPLED = [
  paper(1, ["Ash", "Birch"], { cites: [90, 91], year: 2010, cited_by_count: 10 }),
  paper(2, ["Birch"], { cites: [90, 1], year: 2013, cited_by_count: 1 }),
  paper(3, ["Cedar"], { cites: [90, 91], year: 2013, cited_by_count: 3 }),
];

test("coupling leaves out a joint paper's own references, and citation has a direction", async () => {
  const review = await quickReview(COUPLED);
  const { networks } = await review.data("build", { kind: FURTHER_KINDS });
  expect(readLinks(review, "author_coupling")).toEqual([
    "Ada Ash > Ada Birch: 1",
    "Ada Ash > Ada Cedar: 2",
    "Ada Birch > Ada Cedar: 3",
  ]);
  expect(readLinks(review, "source_coupling")).toEqual(["Birch Letters > Cedar Letters: 3"]);
  expect(readLinks(review, "author_citation")).toEqual(["Ada Birch > Ada Ash: 1"]);
  expect(readLinks(review, "country_citation")).toEqual(["Germany > United States: 1"]);
  expect(review.read("networks", "country_citation", "network.graphml")).toContain('edgedefault="directed"');
  expect(readGraph(review, "country_citation").nodes.get("DE")).toMatchObject({
    occurrences: 2,
    self_citations: 1,
    mean_year: 2011.5,
    mean_citations: 5.5,
    mean_normalised: 0.75,
  });

  const { build_preview } = await review.data("build", { kind: FURTHER_KINDS, preview: true });
  expect(build_preview.map(({ would_be_empty }) => would_be_empty)).toEqual(networks.map(({ edges }) => edges === 0));
});

test("a link of two countries weighs the papers that have both", async () => {
  const review = await quickReview([
    paper(1, ["Ash"]),
    paper(2, ["Birch", "Ash"]),
    paper(3, ["Ash", "Birch", "Cedar"]),
  ]);
  const { central } = await review.data("read top", { kind: "country_collab" });
  expect(central.map(({ title }) => title)).toEqual(["Germany", "United States", "France"]);
  await review.data("build", { spec: review.put("networks.yaml", "networks:\n  - kind: country_collab\n") });
  expect(readLinks(review, "country_collab")).toEqual([
    "Germany > France: 1",
    "Germany > United States: 2",
    "France > United States: 1",
  ]);
});

test("a paper counts once for each cited author or source", async () => {
  const cited = [paper(11, ["Ash"]), paper(12, ["Ash"]), paper(13, ["Birch"]), paper(14, ["Cedar"])];
  const review = await quickReview([...cited, work(1, { cites: [11, 12, 13] }), work(2, { cites: [11, 13, 14, 99] })]);
  const { warnings } = await review.data("build", { kind: ["author_cocitation", "source_cocitation"] });
  expect(readLinks(review, "author_cocitation")).toEqual([
    "Ash, A > Birch, A: 2",
    "Ash, A > Cedar, A: 1",
    "Birch, A > Cedar, A: 1",
  ]);
  expect(readGraph(review, "author_cocitation").nodes.get("ash a").occurrences).toBe(2);
  expect(readLinks(review, "source_cocitation")[0]).toBe("Ash Letters > Birch Letters: 2");
  expect(warnings).toContain("source_cocitation: 6 of 7 references name a source.");
});

test("a plain build makes the six networks, whose means are in the VOSviewer file and not the GraphML", async () => {
  const review = await quickReview(COUPLED);
  const { networks } = await review.data("build");
  expect(networks.map(({ kind }) => kind)).toEqual(DEFAULT_KINDS);
  expect(review.read("networks", "author_collab", "network.graphml")).not.toContain("mean_year");

  await review.data("build", { kind: ["author_coupling"] });
  await review.data("export", { format: "vosviewer" });
  const { items } = JSON.parse(review.read("exports", "author_coupling", "vosviewer.json")).network;
  expect(items[1].scores).toEqual({ "Avg. pub. year": 2011.5, "Avg. citations": 5.5, "Avg. norm. citations": 0.75 });
});

test("cited works are in the order of their ids as text, however many digits they have", async () => {
  const cites = [90, 900, 91, 8_999_999_999, 123_456_789_012, 1_234_567_890, 7];
  const review = await quickReview([work(1, { cites }), work(2, { cites })]);
  await review.data("build", { kind: ["cocitation"] });
  const ids = [...readGraph(review, "cocitation").nodes.keys()];
  expect(ids).toEqual(cites.map((number) => `W${number}`).sort());
});
