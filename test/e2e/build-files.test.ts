import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exampleWorks } from "../../src/sources/example/works.js";
import { killWhenFileAppears } from "../support/kill.js";
import { parseGraphml } from "../support/networks.js";
import { newReview } from "../support/review.js";
import { jsonLines, work } from "../support/works.js";

const WORKS = [1, 2, 3].map((number) => work(number, { cites: [91, 92], authors: [number, 9] }));
const isStale = async (review) => (await review.ok("status")).networks_cache_stale;
const leftovers = (review) =>
  readdirSync(review.path("networks"), { recursive: true }).filter((name) => name.endsWith("-tmp"));

test("a build goes stale only when papers in its scope change, and no scope has rejected papers", async () => {
  const review = await newReview({ works: WORKS.slice(0, 2) });
  review.put("source.jsonl", jsonLines([...WORKS, work(4, { cites: [1, 91] })]));
  expect(await isStale(review)).toBe(false);
  await review.ok("chain", "--direction", "forward", "--source", "source.jsonl");
  const papersIn = async (scope) =>
    (await review.ok("build", "--scope", scope, "--kind", "bibliographic_coupling")).networks[0].nodes;
  expect([await papersIn("all"), await papersIn("accepted"), await papersIn("seeds")]).toEqual([3, 2, 2]);
  await review.ok("curate", "accept", "--ids", "W4");
  expect(await isStale(review)).toBe(false);
  await review.ok("curate", "reject", "--ids", "W2");
  expect(await review.ok("status")).toMatchObject({
    networks_cache_stale: true,
    readiness: { ready: false },
    next_command: "b2g build --scope seeds --kind bibliographic_coupling",
  });
  expect([await papersIn("accepted"), await papersIn("all")]).toEqual([2, 2]);
  expect((await review.ok("build", "--scope", "seeds")).empty_networks[0].fix_command).toBe("b2g build --scope all");
});

test("new labels make co-citation stale, and the next build shows them", async () => {
  const review = await newReview({ works: WORKS });
  review.put("source.jsonl", jsonLines([...WORKS, work(91, { title: "Reed beds", year: 2009, authors: [7] })]));
  await review.ok("build");
  await review.ok("seed", "--resolve", "--source", "source.jsonl");
  expect(await isStale(review)).toBe(true);
  await review.ok("build");
  const { nodes } = parseGraphml(review.read("networks/cocitation/network.graphml"));
  expect([...nodes.values()].map(({ label }) => label)).toEqual(["Author7 (2009) Reed beds", "W92"]);
});

test("a build replaces and removes only its own files", async () => {
  const review = await newReview({ works: WORKS });
  review.put("cocitation/metrics.json", "mine");
  expect((await review.fails(2, "build", "--out-dir", ".")).message).toMatch(/cocitation\/metrics.json/);
  expect([review.read("cocitation/metrics.json"), existsSync(review.path("citation"))]).toEqual(["mine", false]);

  review.put("author_collab/notes.txt", "mine too");
  await review.ok("build", "--out-dir", ".", "--kind", "author_collab", "citation");
  const { warnings } = await review.b2g("build", "--out-dir", ".", "--kind", "bibliographic_coupling");
  expect(warnings.join()).toMatch(/author_collab, citation are gone/);
  expect([readdirSync(review.path("author_collab")), existsSync(review.path("citation"))]).toEqual([
    ["notes.txt"],
    false,
  ]);
  expect((await review.ok("export")).networks_exported).toBe(1);
});

test("files that another program left in networks/ are set aside", async () => {
  const review = await newReview({ works: WORKS });
  review.put("networks/cocitation/network.graphml", "older");
  expect((await review.b2g("build")).warnings.join()).toMatch(/network.backup-1.graphml/);
  expect(review.read("networks/cocitation/network.backup-1.graphml")).toBe("older");
});

test("a damaged cache is computed again, or refused where the papers have changed", async () => {
  const review = await newReview({ works: WORKS });
  await review.ok("build", "--counting", "fractional");
  const top = await review.ok("read", "top");
  for (const name of readdirSync(review.path("networks/.cache")))
    writeFileSync(review.path("networks/.cache", name), "[]");
  expect(await review.ok("read", "top")).toEqual(top);
  await review.ok("export");
  expect(review.read("exports/cocitation/network.graphml")).toBe(review.read("networks/cocitation/network.graphml"));
  await review.ok("curate", "reject", "--ids", "W1");
  expect(await review.fails(2, "export")).toMatchObject({ fix_command: "b2g build --counting fractional" });
});

test("simultaneous builds, or a killed build, leave one complete build", async () => {
  const review = await newReview({ works: exampleWorks() });
  await Promise.all([1, 2, 3].map((weight) => review.ok("build", "--min-weight", weight)));
  const lightest = (kind) =>
    Math.min(...new Set(parseGraphml(review.read("networks", kind, "network.graphml")).edges.map((edge) => edge[2])));
  const weight = lightest("cocitation");
  expect([lightest("bibliographic_coupling"), leftovers(review)]).toEqual([weight, []]);

  await killWhenFileAppears(review, review.path("networks/cocitation"), /-tmp$/, "build", "--min-weight", 4);
  expect([weight, 4]).toContain(lightest("cocitation"));
  await review.ok("build");
  expect(leftovers(review)).toEqual([]);
});
