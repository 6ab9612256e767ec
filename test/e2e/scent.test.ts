import { expect, test } from "vitest";
import { newReview } from "../support/review.js";
import { work } from "../support/works.js";

const by = (display_name) => [{ author: { display_name }, institutions: [] }];
const WORKS = [
  work(1, { title: "Methane flux in fens", cites: [90, 91, 92], authorships: by("Milo Dask"), year: 2009 }),
  work(2, { title: "Methane from peat", cites: [90, 93], authorships: by("Petra Orlu") }),
  work(3, { title: "Sedge roots", cites: [1, 2, 90, 91] }),
  work(4, { title: "Reed stems", cites: [1, 94] }),
  work(5, { title: "Measuring methane", abstract: "Chambers on peat." }),
  work(6, { title: "Harbour cranes", cites: [95] }),
];

async function ranking(review, ...flags) {
  return (await review.ok("read", "list", "--sort", "scent", "--fields", "source_id,scent,why", ...flags)).papers;
}

test("relevance (scent) changes with the decisions, and why gives the counts behind it", async () => {
  const review = await newReview({ works: WORKS });
  const asSeeds = await ranking(review);
  expect(asSeeds.find(({ source_id }) => source_id === "W4").why).toBe(
    'cites 1 seed; shares 1 reference with "Sedge roots" 2020',
  );
  expect(asSeeds.at(-1)).toMatchObject({ source_id: "W6", scent: 0 });

  await review.ok("curate", "accept", "--ids", "W1", "W2");
  const papers = await ranking(review);
  expect(papers.slice(0, 4).map(({ source_id, why }) => [source_id, why])).toEqual([
    ["W3", "cites 2 accepted papers; shares 2 references with Dask 2009"],
    ["W4", "cites 1 accepted paper"],
    ["W5", "has 2 of the accepted papers' typical words (methane)"],
    ["W6", "no citation, reference or typical word in common with the accepted papers"],
  ]);
  expect(papers.slice(3).map(({ scent }) => scent)).toEqual([0, null, null]);
  expect(await ranking(review, "--offset", "1", "--limit", "2")).toEqual(papers.slice(1, 3));
  expect(await ranking(review, "--query", "reed")).toEqual([papers[1]]);
});

test("with every seed rejected, or no paper at all, there is nothing to compare with", async () => {
  const review = await newReview();
  expect(await ranking(review)).toEqual([]);
  await review.seed(WORKS.slice(0, 1));
  expect(await ranking(review)).toMatchObject([{ scent: 0 }]);
  await review.ok("curate", "reject", "--ids", "W1");
  expect(await ranking(review)).toEqual([{ source_id: "W1", scent: null, why: null }]);
});

test("the order of imports does not change relevance", async () => {
  const [whole, parts] = [await newReview({ works: WORKS }), await newReview({ works: WORKS.slice(3).reverse() })];
  await parts.seed(WORKS.slice(0, 3).reverse(), "more.jsonl");
  expect(await ranking(parts)).toEqual(await ranking(whole));
  for (const review of [whole, parts]) {
    await review.ok("curate", "accept", "--ids", "W1");
    await review.ok("curate", "reject", "--ids", "W4");
  }
  expect(await ranking(parts)).toEqual(await ranking(whole));
});

test("a rejection teaches the ranking, but a filter does not", async () => {
  const review = await newReview({
    works: [
      work(1, { title: "Grafts", abstract: "We followed patients." }),
      work(2, { title: "Grafts", abstract: "We followed rabbits.", year: 1990 }),
      work(3, { title: "Scaffolds", abstract: "Twelve rabbits." }),
      work(4, { title: "Sutures", abstract: "Nine dogs." }),
    ],
  });
  await review.ok("curate", "accept", "--ids", "W1");
  await review.ok("curate", "filter", "--year-gte", "2000");
  expect(await ranking(review, "--limit", "2")).toMatchObject([{ scent: 0 }, { scent: 0 }]);

  await review.ok("curate", "reset", "--ids", "W2");
  await review.ok("curate", "reject", "--ids", "W2");
  expect(await ranking(review, "--limit", "2")).toMatchObject([
    { source_id: "W4" },
    { source_id: "W3", why: expect.stringContaining("has words typical of the rejected papers (rabbits)") },
  ]);
});

test("read related lists the papers closest to the given ones, whatever was decided", async () => {
  const review = await newReview({ works: WORKS });
  await review.ok("curate", "reject", "--ids", "W3");
  const { papers, count } = await review.ok("read", "related", "--ids", "W1", "W2");
  expect(papers.map(({ title, why, curation_status }) => [title, why, curation_status])).toEqual([
    ["Sedge roots", "cites 2 given papers; shares 2 references with Dask 2009", "rejected"],
    ["Reed stems", "cites 1 given paper", "candidate"],
    ["Measuring methane", "has 2 of the given papers' typical words (methane)", "candidate"],
  ]);
  expect(await review.ok("read", "related", "--ids", "W1", "W2", "--limit", "1")).toMatchObject({
    papers: papers.slice(0, 1),
    count,
    truncated: true,
  });
  expect((await review.text("read", "related", "--ids", "W6")).stdout).toContain("No other paper");
  expect((await review.b2g("read", "related", "--ids", "W77")).exit_code).toBe(2);
});
