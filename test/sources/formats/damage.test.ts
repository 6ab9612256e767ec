import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { detectFormat } from "../../../src/sources/formats/index.js";
import { scratch } from "../../support/folders.js";
import { readContent } from "../files/support.js";
import { toWorkbook } from "../files/workbooks.js";
import { LAYOUTS } from "./layouts.js";
import { SAMPLES, TRIALS } from "./samples.js";

const NASTY = [
  ...'"{}[]()\\,;|\t\n\0@=%$#<&',
  "__proto__",
  "constructor",
  "\nER\n",
  "\nER  - \n",
  "null",
  "\ud800",
  "10.5555/",
  "<a>",
  "</record>",
  "&#0;",
  "<![CDATA[",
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
  ...TRIALS,
  "pubmed-csv": readFileSync(new URL("cases/pubmed-old-csv.csv", import.meta.url), "utf8"),
  "embase-csv": LAYOUTS["Embase CSV, fields by row"],
  ovid: LAYOUTS["Ovid Embase, tagged"],
  "doi-list": "10.5555/a\nhttps://doi.org/10.5555%2Fb\ndoi: 10.5555/c, 10.5555/d\n",
};

const damages = fc.array(damage, { minLength: 1, maxLength: 4 });

/** No value is empty, and none has a control character or half a surrogate pair. */
const expectClean = (records) =>
  expect(JSON.stringify(records)).not.toMatch(/[:,[]""|:null|(?<!\\)(?:\\\\)*\\[untrbf]/);

// Detecting a file's encoding costs more than reading a sample, so most runs call the reader itself.
test.each(Object.entries(TEXTS))("damaged %s yields clean records or none", (_, text) => {
  const property = fc.property(damages, (list) => {
    const input = list.reduce(damaged, Buffer.from(text)).toString().replaceAll("\r", "\n");
    expectClean([...(detectFormat(input)?.read(input) ?? [])].flatMap((entry) => entry.record ?? []));
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});

async function expectRecordsOrDataError(bytes, folder) {
  const result = await readContent(bytes, folder).catch((error) => error);
  if (result instanceof Error) {
    expect(result.code, result.stack).toBe("DATA_ERROR");
    return;
  }
  expect(result.records.length).toBeGreaterThan(0);
  expect(result.indexes.at(-1)).toBeLessThanOrEqual(result.records.length + result.skipped);
  expectClean(result.records);
}

test("a damaged text file yields clean records or a DATA_ERROR", async () => {
  const folder = scratch();
  const property = fc.asyncProperty(fc.constantFrom(...Object.values(TEXTS)), damages, (text, list) =>
    expectRecordsOrDataError(list.reduce(damaged, Buffer.from(text)), folder),
  );
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test.each(["xlsx", "xls", "ods", "xlml", "html"])(
  "a damaged %s workbook yields clean records or a DATA_ERROR",
  async (type) => {
    const folder = scratch();
    const workbook = toWorkbook(
      {
        Papers: [
          ["Title", "Year"],
          ["Cold fens", 2014],
          ["Moss clocks", 2011],
        ],
      },
      type,
    );
    // Bytes are overwritten in place, because a container whose offsets have all moved is refused at once.
    const overwrites = fc.array(fc.tuple(fc.noBias(fc.nat(workbook.length - 1)), fc.nat(255)), {
      minLength: 1,
      maxLength: 8,
    });
    const property = fc.asyncProperty(overwrites, (list) => {
      const bytes = Buffer.from(workbook);
      for (const [at, byte] of list) bytes[at] = byte;
      return expectRecordsOrDataError(bytes, folder);
    });
    await fc.assert(property, { seed: 5, numRuns: 12 });
  },
);
