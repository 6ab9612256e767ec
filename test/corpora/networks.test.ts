import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { areConnected, compareModularity, naivePairs, parseGraphml } from "../support/networks.js";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";

// The themes are model-labelled, from the sets' titles.
describe.each([
  ["knee-stem-cells", [/stem cell/i, /microfracture/i, /chondrocyte implantation/i, /talus/i]],
  ["ai-classics", [/language model/i, /reinforcement learning/i, /diffusion/i, /privacy/i]],
  ["robot-manipulation", [/pushing/i, /reinforcement learning/i, /rearrangement/i, /magnetic/i]],
])("%s", (name, themes) => {
  const path = shared("openalex/works", `${name}.jsonl.gz`);
  let review = null;
  let built = null;
  const graphOf = (kind) => parseGraphml(review.read("networks", kind, "network.graphml"));

  beforeAll(async () => {
    review = await newReview();
    await review.ok("seed", "--from-file", path);
    built = await review.ok("build");
  });

  test("clusters are connected, and within 0.005 of networkanalysis-ts", () => {
    for (const { kind, modularity } of built.networks) {
      const { nodes, edges } = graphOf(kind);
      const places = new Map([...nodes.keys()].map((id, place) => [id, place]));
      // Two papers that cite each other are one link of weight 2.
      const links = new Map();
      for (const [source, target, weight] of edges) {
        const ends = [places.get(source), places.get(target)].sort((a, b) => a - b);
        links.set(ends.join(), [...ends, weight + (links.get(ends.join())?.[2] ?? 0)]);
      }
      const clusters = [...nodes.values()].map(({ community }) => community - 1);
      const { ours, theirs } = compareModularity([...links.values()], clusters);
      expect(modularity, kind).toBeCloseTo(ours, 9);
      expect(modularity, kind).toBeGreaterThan(theirs - 0.005);
      expect(areConnected(links.values(), clusters), kind).toBe(true);
    }
  });

  test("coupling equals a naive count, among papers that no merge touches", async () => {
    const works = gunzipSync(readFileSync(path))
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { papers } = await review.ok("read", "list", "--fields", "id,source_id,records");
    const single = new Map(
      papers
        .filter(({ records }) => records.length === 1)
        .map((paper) => [`https://openalex.org/${paper.source_id}`, paper.id]),
    );
    const inFile = new Set(works.map(({ id }) => id));
    const merged = (id) => inFile.has(id) && !single.has(id);
    const plain = works.filter((work) => single.has(work.id) && !work.referenced_works.some(merged));
    const citers = new Map();
    for (const { id, referenced_works } of plain) {
      for (const cited of referenced_works)
        if (cited !== id) citers.set(cited, [...(citers.get(cited) ?? []), single.get(id)]);
    }
    const ids = new Set(plain.map(({ id }) => single.get(id)));
    const ours = graphOf("bibliographic_coupling").edges.filter(([a, b]) => ids.has(a) && ids.has(b));
    const expected = naivePairs(citers.values());
    expect(ours.length).toBe(Object.keys(expected).length);
    expect(ours.filter(([a, b, weight]) => expected[`${a} ${b}`] !== weight)).toEqual([]);
  });

  test("the clusters show the set's themes, and the reading order covers the large ones", async () => {
    const { clusters } = await review.ok("read", "clusters");
    for (const theme of themes) expect(clusters.map(({ label }) => label).join("\n")).toMatch(theme);
    const { reading } = await review.ok("read", "order");
    expect(new Set(reading.map(({ title }) => title.toLowerCase())).size).toBe(20);
    expect(reading.map(({ cluster }) => cluster)).toEqual(expect.arrayContaining([1, 2, 3, 4]));
    expect(reading[0].role).toBe("foundation");
  });
});
