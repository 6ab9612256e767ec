// Exports and sheets pass their papers on in batches. These papers are too many for one.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { range, work } from "../support/works.js";

const hashDoi = (number) => createHash("sha256").update(`10.5555/w${number}`).digest("hex").slice(0, 16);

/** Two numbers whose papers' ids start with the same four digits. */
function findAlikeIds() {
  const seen = new Map();
  for (let number = 1000; ; number++) {
    const start = hashDoi(number).slice(0, 4);
    if (seen.has(start)) return [seen.get(start), number];
    seen.set(start, number);
  }
}

const ALIKE = findAlikeIds();
const abstract = (number) => `${"Sedge".repeat(1500)} "${number}", \\ é`;
let review: Awaited<ReturnType<typeof quickReview>>;

beforeAll(async () => {
  review = await quickReview([
    ...range(1, 300).map((number) => work(number, { abstract: abstract(number) })),
    work(ALIKE[0], { title: "Moss in cold bogs", authors: [1] }),
    work(ALIKE[1], { title: "Moss on the roofs of Oslo", authors: [1] }),
  ]);
});

const exportItems = async (input) =>
  JSON.parse(readFileSync((await review.data("export", { format: "csl-json", ...input })).files_written[0], "utf8"));

test("an export holds every paper once, in id order, and leaves no temporary file", async () => {
  const items = await exportItems();
  const numbers = [...range(1, 300), ...ALIKE].sort((a, b) => (hashDoi(a) < hashDoi(b) ? -1 : 1));
  expect(items.map((item) => [item.DOI, item.abstract])).toEqual(
    numbers.map((number) => [`10.5555/w${number}`, number <= 300 ? abstract(number) : undefined]),
  );
  expect(readdirSync(review.root).filter((name) => name.endsWith(".b2g-tmp"))).toEqual([]);
});

test("a citation key is long only where another exported paper has the same short one", async () => {
  const listKeys = async (where) => (await exportItems({ where })).map(({ id }) => id).sort();
  expect(await listKeys("moss")).toEqual(ALIKE.map((number) => `author12020moss-${hashDoi(number)}`).sort());
  expect(await listKeys("roofs")).toEqual([`author12020moss-${hashDoi(ALIKE[1]).slice(0, 4)}`]);
});

test("a sheet keeps each paper's cells together, most relevant first", async () => {
  const rows = await review.dump();
  const { papers } = await review.data("read list", {
    sort: "scent",
    limit: "all",
    fields: ["id", "abstract", "scent", "why"],
  });
  expect(rows.map((row) => [row.id, row.abstract, Number(row.scent_score), row.why])).toEqual(
    papers.map((paper) => [paper.id, paper.abstract ?? "", paper.scent, paper.why]),
  );
});
