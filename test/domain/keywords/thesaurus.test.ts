import { expect, test } from "vitest";
import { findConflictingLabels, resolveReplacements } from "../../../src/domain/keywords/thesaurus.js";

const finals = (...replacements) => Object.fromEntries(resolveReplacements({ replacements }));

test("a chain of replacements is followed to its end, in any order of the rules", () => {
  const expected = { mire: "Peatland", bog: "Peatland", peatland: "Peatland" };
  expect(finals(["Mire", "bog"], ["BOG", "Peatland"])).toEqual(expected);
  expect(finals(["BOG", "Peatland"], ["Mire", "bog"])).toEqual(expected);
  expect(finals(["mire", "bog"], ["bog", ""])).toEqual({ mire: "", bog: "" });
});

test("a circle of replacements ends in one name", () => {
  expect(new Set(Object.values(finals(["a", "b"], ["b", "c"], ["c", "a"]))).size).toBe(1);
});

test("of two rules for one label the first applies, and the label is reported", () => {
  const replacements = [
    ["mire", "bog"],
    ["Mire", "fen"],
    ["MIRE", "Bog"],
  ];
  expect([finals(...replacements).mire, findConflictingLabels({ replacements })]).toEqual(["bog", ["Mire"]]);
});
