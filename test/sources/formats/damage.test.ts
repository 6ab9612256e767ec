import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../support/folders.js";
import { readContent } from "../files/support.js";
import { LAYOUTS } from "./layouts.js";
import { SAMPLES } from "./samples.js";

const NASTY = [
  ...'"{}[]()\\,;|\t\n\0@=%$#<&',
  "__proto__",
  "constructor",
  "\nER\n",
  "\nER  - \n",
  "null",
  "\ud800",
  "10.5555/",
];

const damage = fc.record({
  at: fc.noBias(fc.nat(5000)),
  drop: fc.oneof(fc.nat(3), fc.nat(200), fc.constant(Number.POSITIVE_INFINITY)),
  insert: fc.oneof(
    fc.constantFrom("", ...NASTY).map((text) => Buffer.from(text)),
    fc.uint8Array({ maxLength: 6 }),
  ),
  times: fc.constantFrom(1, 1, 1, 2, 300),
});

function damaged(bytes, { at, drop, insert, times }) {
  const start = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, start), ...Array(times).fill(insert), bytes.subarray(start + drop)]);
}

const TEXTS = {
  ...SAMPLES,
  "embase-csv": LAYOUTS["Embase CSV, fields by row"],
  ovid: LAYOUTS["Ovid Embase, tagged"],
  "doi-list": "10.5555/a\nhttps://doi.org/10.5555%2Fb\ndoi: 10.5555/c, 10.5555/d\n",
};

test.each(Object.entries(TEXTS))("damaged %s yields clean records or a DATA_ERROR", async (_, text) => {
  const folder = scratch();
  const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 4 }), async (damages) => {
    const result = await readContent(damages.reduce(damaged, Buffer.from(text)), folder).catch((error) => error);
    if (result instanceof Error) {
      expect(result.code, result.stack).toBe("DATA_ERROR");
      return;
    }
    expect(result.records.length).toBeGreaterThan(0);
    expect(result.indexes.at(-1)).toBeLessThanOrEqual(result.records.length + result.skipped);
    // No value is empty, and none has a control character or half a surrogate pair.
    expect(JSON.stringify(result.records)).not.toMatch(/[:,[]""|:null|(?<!\\)(?:\\\\)*\\[untrbf]/);
  });
  await fc.assert(property, { seed: 5, numRuns: 100 });
});
