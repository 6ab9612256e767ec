import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readLines } from "../../src/disk/lines.js";
import { scratch } from "../support/folders.js";

async function linesOf(content) {
  const lines = [];
  for await (const batch of readLines(join(scratch({ file: content }), "file"))) lines.push(...batch);
  return lines;
}

test("splits plain and gzip text alike, across chunk borders", async () => {
  const long = "é".repeat(700_001);
  const text = `\ufeffa\r\n\n${long}\nlast`;
  expect(await linesOf(text)).toEqual(["a", "", long, "last"]);
  expect(await linesOf(gzipSync(text))).toEqual(["a", "", long, "last"]);
});

test("a cut-off gzip file is a data error", async () => {
  await expect(linesOf(gzipSync("moss\n".repeat(99)).subarray(0, 20))).rejects.toMatchObject({ code: "DATA_ERROR" });
});
