import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { readBody } from "../../src/sources/openalex/page.js";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";

const { readWorks, shortId, startStandin } = await import(pathToFileURL(shared("tools", "openalex-standin.mjs")).href);
const KNEE = shared("openalex", "works", "knee-stem-cells.jsonl.gz");
const works = readWorks(KNEE);
const KEYS = [
  ["with a key", "invented-key-5f3a9c"],
  ["without a key", ""],
];

async function againstStandin(key, seeds) {
  const standin = await startStandin({ works, perSecond: true });
  onTestFinished(standin.close);
  const env = { OPENALEX_BASE_URL: standin.url, OPENALEX_API_KEY: key };
  return { usage: standin.usage, review: await newReview({ env, works: seeds }) };
}

test.each(KEYS)("chaining from 200 seeds finds what a naive count does, at the planned price, %s", async (_, key) => {
  const seeds = works.slice(0, 200);
  const seedIds = new Set(seeds.map(({ id }) => id));
  const cited = new Set(seeds.flatMap((seed) => seed.referenced_works).filter((id) => !seedIds.has(id)));
  const citersOf = (ids) => works.filter((work) => work.referenced_works.some((id) => ids.has(id)));
  const expected = new Set(
    [...works.filter(({ id }) => cited.has(id)), ...citersOf(seedIds)].map(({ id }) => id),
  ).values();
  const finds = [...expected].filter((id) => !seedIds.has(id)).map(shortId);
  // The plan: references by the hundred, and the citers of each hundred seeds by the hundred.
  const halves = [seeds.slice(0, 100), seeds.slice(100)].map((batch) => new Set(batch.map(({ id }) => id)));
  const planned = [cited.size, ...halves.map((ids) => citersOf(ids).length)].reduce(
    (sum, rows) => sum + Math.ceil(rows / 100),
    0,
  );

  const { usage, review } = await againstStandin(key, seeds);
  const data = await review.ok("chain", "--max-candidates", "all", "--max-citing", "all");
  expect(data).toMatchObject({ candidates_found: finds.length, truncated: false, not_found: { length: 100 } });
  expect(data.usage).toMatchObject({ requests: usage.requests, retries: 0, credits: { value: usage.credits } });
  expect(usage.refused).toBe(data.not_found.length);
  expect(usage.credits).toBeLessThanOrEqual(1.2 * planned);

  // Two works of the set may be one paper, so the finds are looked up by their ids.
  const { papers } = await review.with({ stdin: finds.join("\n") }).ok("read", "list", "--ids", "-", "--limit", "all");
  expect(papers.filter((paper) => !paper.is_seed)).toHaveLength(data.new_candidates);

  const local = await newReview({ works: seeds });
  await local.ok("chain", "--max-candidates", "all", "--max-citing", "all", "--source", KNEE);
  expect((await local.ok("status")).total_papers).toBe(data.total_papers);
});

test.each(KEYS)("the whole cycle runs against the stand-in, %s", async (_, key) => {
  const { usage, review } = await againstStandin(key);
  const cycle = async () => {
    const { loop_state, round } = await review.ok("status");
    return `${loop_state} ${round}`;
  };
  const seeded = await review.ok("seed", "--equation", '"stem cells" AND (knee OR osteoarthritis)');
  expect([seeded.records_read > 100, await cycle()]).toEqual([true, "SEEDED 1"]);
  expect([(await review.ok("chain")).new_candidates > 0, await cycle()]).toEqual([true, "FORAGED 1"]);

  const { csv_path } = await review.ok("curate", "dump", "--limit", "5");
  const ids = readFileSync(csv_path, "utf8").match(/^(doi|src):[0-9a-f]+/gm);
  const sheet = review.put(
    "decided.csv",
    `id,decision\n${ids.map((id, at) => `${id},${at ? "accepted" : "rejected"}\n`).join("")}`,
  );
  expect(await review.ok("curate", "apply", sheet)).toMatchObject({ accepted_count: 4, rejected_count: 1 });
  await review.ok("build");
  for (const command of [["read", "top"], ["export"], ["snapshot", "create"], ["validate"]])
    await review.ok(...command);
  expect([await cycle(), usage.refused]).toEqual(["BUILT 1", 100]);
});

test.each([
  ["200-list-cites-last-page.json", true],
  ["200-list-search-last-page.json", true],
  ["200-list-empty-page.json", true],
  ["200-work.json", false],
  ["200-work-null-title.json", false],
])("the recorded reply %s is read whole", (name, isList) => {
  const body = readFileSync(shared("openalex", "replies", name), "utf8");
  const rows = isList ? JSON.parse(body).results : [JSON.parse(body)];
  expect(readBody(body, isList).page.works.map(({ openalex }) => openalex)).toEqual(rows.map(({ id }) => shortId(id)));
});
