import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { seededRandom, shuffle } from "../../src/domain/common/random.js";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";

const STARTS = 10;

test("from five included papers, scent puts most of the others in the top fifth", async () => {
  const folder = "corpora/screening/van_der_Valk_2021";
  const included = readFileSync(shared(folder, "labels.csv"), "utf8").match(/W\d+(?=,.*,1\r?$)/gm);
  expect(included).toHaveLength(89);
  const review = await newReview();
  await review.ok("seed", "--from-file", shared(folder, "works.jsonl.gz"));

  const random = seededRandom(1);
  let share = 0;
  for (let start = 0; start < STARTS; start++) {
    const anchors = shuffle(included, random).slice(0, 5);
    await review.ok("curate", "accept", "--ids", ...anchors);
    const { papers } = await review.ok("read", "list", "--sort", "scent", "--fields", "source_id", "--limit", "144");
    share += papers.filter(({ source_id }) => included.includes(source_id)).length / 84 / STARTS;
    await review.ok("curate", "reset", "--ids", ...anchors);
  }
  expect(share).toBeGreaterThanOrEqual(0.68);
}, 300_000);
