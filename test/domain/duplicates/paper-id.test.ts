import { expect, test } from "vitest";
import { computePaperIds } from "../../../src/domain/duplicates/paper-id.js";
import { article, record } from "./records.js";

// The ids that the Python bib2graph gives.
test.each([
  [{ doi: "10.1016/j.tsc.2021.100794", openalex: "W3126494171", title: "Any" }, "doi:c20891bd3a8dd2af"],
  [{ openalex: "W1948318187", title: "Any" }, "src:45818a28b032ea98"],
  [{ title: "Pedagogía del Oprimido", year: 1970, pmid: "5" }, "tt:1ba9adab79248e1a"],
  [{ title: "Untitled  Notes" }, "tt:619fea7d6a58da2d"],
])("%o is %s", (fields, id) => {
  expect(computePaperIds([record(fields)])).toEqual([id]);
});

test("papers that would share an id get distinct ids, which adding a third paper does not change", () => {
  const abstracts = ["Moss", "Reed", "Peat"].map((title) => article({ title, doi: "10.5555/suppl" }));
  const [alone] = computePaperIds(abstracts.slice(0, 1));
  const ids = computePaperIds(abstracts);
  expect(new Set([alone, ...ids]).size).toBe(4);
  expect(ids).toEqual(ids.map(() => expect.stringMatching(/^doi:[\da-f]{16}$/)));
  expect(computePaperIds([abstracts[1], abstracts[0]])).toEqual([ids[1], ids[0]]);
});

test("ids are distinct without a title, and for papers that differ in little or nothing", () => {
  const untitled = [{ pmid: "1" }, { pmid: "2" }, { wos: "1" }, { abstract: "Moss." }, { abstract: "Reed." }].map(
    record,
  );
  expect(new Set(untitled.flatMap((paper) => computePaperIds([paper]))).size).toBe(5);
  expect(new Set(computePaperIds([article(), article(), article({ keywords: ["fen"] })])).size).toBe(3);
});
