import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { csvCell, csvRow } from "../../../src/exports/common/csv.js";
import { escapeMarkup } from "../../../src/exports/common/escape.js";

test.each([
  ["=1+1", "'=1+1"],
  [" @SUM(A1)", "' @SUM(A1)"],
  ["-omics", "'-omics"],
  ["peat;=1+1", '"peat;=1+1"'],
  [-3, "-3"],
  [null, ""],
])("the cell %j is written as %j", (value, written) => {
  expect(csvCell(value)).toBe(written);
});

test("a CSV parser reads back every cell", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a,;"\r\n é') }).map((text) => `x${text}`);
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
      expect(parse(csvRow(cells))).toEqual([cells]);
    }),
    { seed: 1 },
  );
});

test("a strict XML parser reads back all but the characters that XML forbids", () => {
  const escaped = escapeMarkup('Peat\x03 & "pH" <5 in\n\x0Bbog\'s \ud800🌱\uffff');
  const read: string[] = [];
  const parser = new SaxesParser();
  parser.on("attribute", ({ value }) => read.push(value));
  parser.on("text", (text) => read.push(text));
  parser.write(`<a b="${escaped}">${escaped}</a>`).close();
  expect(read).toEqual(Array(2).fill('Peat & "pH" <5 in\nbog\'s 🌱'));
});
