import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseEquation } from "../../src/domain/query/search/parse.js";
import { openLocal } from "../../src/sources/openalex/local.js";
import { createContext } from "../sources/openalex/open.js";
import { scratch } from "../support/folders.js";
import { quickReview } from "../support/in-process.js";
import { parquetWorks, writeWorksParquet } from "../support/parquet.js";
import { shared } from "../support/shared.js";

async function hashImport(path) {
  const review = await quickReview();
  await review.data("seed", { from_file: [path] });
  return (await review.data("snapshot create", { preview: true })).corpus_hash;
}

test.each([
  ["ai-classics", '"neural network" OR learn*'],
  ["knee-stem-cells", "(cartilage AND studies) NOT rabbit"],
  ["robot-manipulation", "grasp* NEAR/5 object*"],
])("the works of %s are the same in Parquet", async (name, equation) => {
  const lines = shared("openalex/works", `${name}.jsonl.gz`);
  const works = gunzipSync(readFileSync(lines))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const parquet = await writeWorksParquet(join(scratch(), "updated_date=2026-01-01/part_0000.parquet"), works);
  expect(await hashImport(parquet)).toBe(await hashImport(lines));

  const search = (path) => openLocal(path, createContext(), parquetWorks).search(parseEquation(equation), works.length);
  const expected = await search(lines);
  expect(expected.total).toBeGreaterThan(10);
  expect(await search(parquet)).toEqual(expected);
});
