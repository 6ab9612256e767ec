import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DisjointSets } from "../../src/domain/common/disjoint-sets.js";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";

async function imported(...paths) {
  const review = await newReview();
  for (const path of paths) await review.ok("seed", "--from-file", shared(path));
  return review;
}

test.each([
  ["diabetes", 0.999, 1],
  ["respiratory", 0.975, 0.99],
  ["haematology", 0.85, 0.95],
  ["digital_work", 0.99, 0.99],
])("%s: no false merge, a sensitivity of at least %d, and of %d with the suspected", async (set, merged, flagged) => {
  const path = `corpora/dedup/${set}/records.csv`;
  const review = await imported(path);
  const groups = JSON.parse(readFileSync(shared(`corpora/dedup/${set}/groups.json`), "utf8"));
  const rowIds = readFileSync(shared(path), "utf8").match(/^id_\d+/gm);
  const works = new Map(groups.flatMap((ids, work) => ids.map((id) => [id, work])));
  const { papers } = await review.ok("read", "list", "--fields", "id,records");
  const worksOf = new Map(
    papers.map(({ id, records }) => [id, new Set(records.map(({ index }) => works.get(rowIds[index - 1]) ?? -index))]),
  );
  expect([...worksOf].filter(([, inPaper]) => inPaper.size > 1)).toEqual([]);

  const workOf = (id) => [...worksOf.get(id)][0];
  const workCount = new Set(papers.map(({ id }) => workOf(id))).size;
  const toSensitivity = (paperCount) => 1 - (paperCount - workCount) / (works.size - groups.length);
  expect(toSensitivity(papers.length)).toBeGreaterThanOrEqual(merged);

  const positions = new Map(papers.map(({ id }, at) => [id, at]));
  const sets = new DisjointSets(papers.length);
  for (const { ids } of (await review.ok("read", "duplicates")).suspected)
    if (workOf(ids[0]) === workOf(ids[1])) sets.join(positions.get(ids[0]), positions.get(ids[1]));
  expect(toSensitivity(new Set(papers.map((_, at) => sets.root(at))).size)).toBeGreaterThanOrEqual(flagged);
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
