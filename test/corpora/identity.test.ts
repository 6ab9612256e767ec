import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";

async function imported(...paths) {
  const review = await newReview();
  for (const path of paths) await review.ok("seed", "--from-file", shared(path));
  return review;
}

test.each([
  ["diabetes", 0.998],
  ["respiratory", 0.936],
])("%s: no false merge, sensitivity of at least %d, and most misses suspected", async (set, least) => {
  const review = await imported(`corpora/dedup/${set}/records.csv`);
  const groups = JSON.parse(readFileSync(shared(`corpora/dedup/${set}/groups.json`), "utf8"));
  // A record's ID is its row number.
  const workAt = new Map(groups.flatMap((ids, work) => ids.map((id) => [Number(id.slice(3)), work])));
  const { papers } = await review.ok("read", "list", "--fields", "id,records");
  const worksOf = new Map(
    papers.map(({ id, records }) => [id, new Set(records.map(({ index }) => workAt.get(index) ?? -index))]),
  );
  expect([...worksOf].filter(([, works]) => works.size > 1)).toEqual([]);

  const workOf = (id) => [...worksOf.get(id)][0];
  const missed = papers.length - new Set(papers.map(({ id }) => workOf(id))).size;
  expect(1 - missed / (workAt.size - groups.length)).toBeGreaterThanOrEqual(least);
  const { suspected } = await review.ok("read", "duplicates");
  expect(suspected.filter(({ ids: [a, b] }) => workOf(a) === workOf(b)).length).toBeGreaterThanOrEqual(missed * 0.75);
});

test("Scopus and Web of Science merge their 127 shared DOIs, whichever comes first", async () => {
  const files = ["scopus-csv/data-science-education.csv", "wos-plaintext/data-science-education.txt"].map(
    (file) => `corpora/exports/${file}`,
  );
  const [review, reversed] = [await imported(...files), await imported(...files.toReversed())];
  const { merged } = await review.ok("read", "duplicates");
  expect(merged.filter(({ records: [a, b] }) => a.doi && a.doi === b.doi && a.source !== b.source)).toHaveLength(127);
  expect((await reversed.ok("status")).corpus_hash).toBe((await review.ok("status")).corpus_hash);
});

test("look-alikes and editions of classics stay apart, and two ids under one DOI merge", async () => {
  const review = await imported("openalex/works/ai-classics.jsonl.gz");
  const { merged } = await review.ok("read", "duplicates");
  for (const { records } of merged) {
    expect(new Set(records.flatMap(({ doi }) => doi ?? [])).size).toBeLessThan(2);
    expect(new Set(records.map(({ year }) => year)).size).toBe(1);
  }
  expect((await review.ok("read", "list", "--ids", "W2746553466", "W2155968351")).count).toBe(1);
});

test("an included study is not merged with its excluded conference abstract", async () => {
  const review = await imported("corpora/screening/van_der_Valk_2021/works.jsonl.gz");
  const { merged, suspected } = await review.ok("read", "duplicates");
  expect(merged).toEqual([]);
  expect(suspected.flatMap(({ papers }) => papers.map(({ doi }) => doi))).toContain("10.1210/jc.2011-1551");
});
