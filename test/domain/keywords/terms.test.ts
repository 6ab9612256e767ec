import { expect, test } from "vitest";
import { getEmphasis, getWordHash, hashRecordTerms, hashTextTerms } from "../../../src/domain/keywords/terms.js";
import { emptyRecord } from "../../../src/domain/records/record.js";

const terms = (fields) => [...hashRecordTerms({ ...emptyRecord("other"), ...fields })];
const words = (text) => [...hashTextTerms(text)].map(getWordHash);

test("each word occurs once, with its emphasis, and without stop words or numbers", () => {
  const found = terms({ title: "The moss of 2014", keywords: ["reed"], abstract: "Moss and reeds in peat." });
  expect(found.map(getWordHash)).toEqual(words("moss reed peat"));
  expect(found.map(getEmphasis)).toEqual([3, 2, 1]);
});

test("case, accents and plurals do not count, but other letters and digits do", () => {
  expect(words("TURBERAS Šumava cafe\u0301")).toEqual(words("turbera sumava café"));
  expect(new Set(words("fen fern co2 co3 торф мох")).size).toBe(6);
});

test("Chinese texts share terms where they share pairs of characters", () => {
  const [a, b, c] = ["泥炭沼泽", "修复沼泽地", "甲烷通量"].map(words);
  expect(a.filter((word) => b.includes(word))).toHaveLength(1);
  expect(a.filter((word) => c.includes(word))).toHaveLength(0);
});

test("a huge text is cut, and leaves nothing behind for the next record", () => {
  const before = terms({ title: "Cold fens" });
  const abstract = Array.from({ length: 50_000 }, (_, at) => String.fromCharCode(0x4e00 + ((at * at) % 9973))).join("");
  expect(terms({ title: `Cold fens ${abstract}`, abstract }).length).toBeLessThanOrEqual(6000);
  expect(terms({ title: "Cold fens" })).toEqual(before);
});
