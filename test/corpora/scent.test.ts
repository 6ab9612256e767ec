import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { measureOrder, readReview, screen } from "../../bench/simulation.js";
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

// The limits are the figures of ASReview's default settings on these reviews, less a quarter.
test.each([
  ["Donners_2021", 0.397, 0.085],
  ["Sep_2021", 0.547, 0.193],
])(
  "simulated screening of %s reads less than a ranking by text alone",
  (name, to95, loss) => {
    const review = readReview(shared("corpora/screening", name));
    const runs = [0, 1, 2].map((start) => measureOrder(screen(review, start)));
    expect(runs.reduce((sum, run) => sum + run.to95 / 3, 0)).toBeLessThan(0.75 * to95);
    expect(runs.reduce((sum, run) => sum + run.loss / 3, 0)).toBeLessThan(0.75 * loss);
    expect(runs.filter(({ stoppedShort }) => stoppedShort)).toEqual([]);
  },
  120_000,
);
