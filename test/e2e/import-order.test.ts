// An import links only the papers that it affects. The result must be that of importing everything at once.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { seededRandom, shuffle } from "../../src/domain/common/random.js";
import { quickReview } from "../support/in-process.js";
import { jsonLines, range, work } from "../support/works.js";

const random = seededRandom(13);
const citing = (number) => work(number, { cites: range(1, 5).map(() => 1 + Math.floor(random() * 30)) });

const FILES = {
  "a.jsonl": jsonLines(range(1, 6).map(citing)),
  "b.jsonl": jsonLines(range(7, 12).map(citing)),
  // Other records of two works, and a paper that only its DOI joins to a cited work.
  "c.jsonl": jsonLines([citing(3), citing(8), work(21, { doi: "https://doi.org/10.5555/w2", title: "Fen study 2" })]),
  "d.csv": "title,year,doi\nFen study 13,2020,10.5555/w13\nFen study 4,2020,10.5555/w4\n",
  "e.jsonl": jsonLines([citing(13)]),
  "f.ris":
    "TY  - JOUR\nTI  - Moths\nPY  - 2021\nN1  - References: Orlu, P., Fen study 13 (2020) Fen Review, 7, pp. 40-52, DOI 10.5555/w13\nER  - \n",
};

async function buildFrom(batches) {
  const review = await quickReview();
  for (const names of batches) {
    await review.data("seed", { from_file: names.map((name) => review.put(name, FILES[name])) });
    await review.data("validate", { deep: true });
  }
  const { networks } = await review.data("build", { counting: "fractional" });
  const { papers } = await review.data("read list", {
    sort: "scent",
    fields: ["id", "scent", "why", "references_count"],
  });
  return { papers, networks: networks.map(({ graphml }) => readFileSync(graphml, "utf8")) };
}

test("networks and relevance do not depend on the order of imports", async () => {
  const names = Object.keys(FILES);
  const atOnce = await buildFrom([names]);
  for (const order of [names, names.toReversed(), shuffle(names, random)])
    expect(await buildFrom(order.map((name) => [name])), order.join()).toEqual(atOnce);
});
