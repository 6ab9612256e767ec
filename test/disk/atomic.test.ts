import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stageStream } from "../../src/disk/atomic.js";
import { scratch } from "../support/folders.js";

/** Chunks of many sizes, all in one buffer that the next chunk overwrites. */
function* reuseBuffer() {
  const buffer = Buffer.alloc(3 << 20);
  for (const [at, size] of [0, 1, (1 << 19) - 1, 1 << 19, 3 << 20, 7, 300_001, 300_001, 300_001].entries())
    yield buffer.subarray(0, size).fill(`chunk ${at};`);
  yield "é字";
}

test("a streamed file has every chunk as it was when it was given", async () => {
  const expected = Buffer.concat(Array.from(reuseBuffer(), (chunk) => Buffer.from(chunk)));
  const staged = await stageStream(join(scratch(), "large.txt"), reuseBuffer());
  expect(readFileSync(staged).equals(expected)).toBe(true);
});

test("content that fails part of the way leaves no file", async () => {
  const folder = scratch();
  function* fail() {
    yield* reuseBuffer();
    throw new Error("no more rows");
  }
  await expect(stageStream(join(folder, "large.txt"), fail())).rejects.toThrow("no more rows");
  expect(readdirSync(folder)).toEqual([]);
});
