import { expect, test } from "vitest";
import { restoreKeywordCase } from "../../../src/domain/keywords/capitals.js";
import { toSparseRows } from "../../support/networks.js";

const respelled = (titles, keywordNames) =>
  restoreKeywordCase({ titles, keywordNames, keywords: toSparseRows([[...keywordNames.keys()]]) });

test("keywords in capitals take the spelling of the titles", () => {
  const titles = ["Editing Bog Moss with CRISPR", "FePt in peat", "CRISPR AND FEPT", null];
  expect(respelled(titles, ["CRISPR", "BOG-MOSS", "FEPT FILMS"])).toEqual(["CRISPR", "bog-moss", "FePt films"]);
});

test("a word that no title has is lowered, unless it looks like an abbreviation", () => {
  expect(respelled([], ["SEDGES", "DNA-DAMAGE", "VITAMIN-D", "NDVI2", "CMOS"])).toEqual([
    "sedges",
    "DNA-damage",
    "vitamin-D",
    "NDVI2",
    "CMOS",
  ]);
});

test("a keyword in capitals among ordinary keywords keeps its case", () => {
  expect(respelled([], ["ANOVA", "LIDAR", "Peat", "moss"])).toEqual(["ANOVA", "LIDAR", "Peat", "moss"]);
});
