import { expect, test } from "vitest";
import { emptyRecord } from "../../../src/domain/records/record.js";
import { rankCandidates, rankPapers } from "../../../src/service/ranking/rank.js";
import { workToRecord } from "../../../src/sources/formats/openalex-work.js";
import { LibraryFile } from "../../../src/store/workspace/library-file.js";
import { newReview } from "../../support/review.js";
import { work } from "../../support/works.js";

const LOCK_OPTIONS = { lockTimeoutSeconds: 30, signal: new AbortController().signal };

test("candidates get the relevance score that they will have once imported", async () => {
  const imported = [work(1, { title: "Methane in fens", cites: [2, 10, 90] }), work(2, { cites: [90, 91] })];
  const candidates = [
    work(10, { title: "Methane chambers", cites: [91, 99] }),
    work(11, { cites: [1, 10, 99], type: "review" }),
    work(12, { title: "Harbour cranes" }),
    imported[1],
  ];
  const review = await newReview({ works: imported });
  await review.ok("curate", "accept", "--ids", "W1");
  const score = (records) =>
    new LibraryFile(review.path("library.duckdb"), LOCK_OPTIONS).read((library) => rankCandidates(library, records));

  const predicted = await score(candidates.map((candidate) => workToRecord(candidate)));
  const [cited, unknown] = await score(["W10", "W77"].map((openalex) => ({ ...emptyRecord("openalex"), openalex })));
  expect([cited > 0, unknown]).toEqual([true, 0]);

  await review.seed(candidates, "candidates.jsonl");
  const { papers } = await review.ok("read", "list", "--fields", "source_id,scent");
  expect(predicted).toEqual(
    candidates.map(({ id }) => papers.find(({ source_id }) => id.endsWith(`/${source_id}`)).scent),
  );
  expect(new Set(predicted).size).toBe(4);
});

test("one person's ranking learns from their own votes, and from nobody else's", async () => {
  const titles = ["Moss cover", "Reed stems", "Moss growth", "Reed roots"];
  const review = await newReview({ works: titles.map((title, at) => work(at + 1, { title })) });
  await review.ok("curate", "protocol", review.put("protocol.yaml", "screeners: {screening: 2}\n"));
  const scoreFor = (voter) =>
    new LibraryFile(review.path("library.duckdb"), LOCK_OPTIONS).read(async (library) => {
      const { score } = await rankPapers(library, voter);
      return (await library.papers.locate(["W3", "W4"])).map(([{ key }]) => score(key));
    });
  const before = await scoreFor();
  await review.ok("curate", "accept", "--ids", "W1", "--by", "Ana");
  await review.ok("curate", "reject", "--ids", "W2", "--by", "Ana");
  const [moss, reed] = await scoreFor("ana");
  expect(moss).toBeGreaterThan(reed);
  expect([await scoreFor("bo"), await scoreFor()]).toEqual([before, before]);
});
