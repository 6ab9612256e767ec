import { expect, test } from "vitest";
import { findNearest } from "../../../src/domain/common/suggestion.js";

test.each([
  ["bib", ["ris", "bibtex"], "bibtex"],
  ["biuld", ["chain", "build"], "build"],
  ["coupling", ["cocitation", "bibliographic_coupling"], "bibliographic_coupling"],
  ["ACCEPT", ["rejected", "accepted"], "accepted"],
  ["--id", ["--kind", "--ids"], "--ids"],
  ["pdf", ["csv", "svg", "ris"], undefined],
])("%s", (word, choices, meant) => {
  expect(findNearest(word, choices)).toBe(meant);
});
