import { expect, test } from "vitest";
import { identifyCitedAuthors, identifyCitedSources } from "../../../src/domain/references/cited-names.js";

const spell = (names, isFromRecord = false) => names.map((name) => ({ name, works: 1, isFromRecord }));

test("a cited author is a family name and first initial, or a whole corporate name", () => {
  const spellings = [
    ...spell(["Dask, MJ", "Dask, P", "[Anonymous]", "FEN BOARD"]),
    ...spell(["Milo Dask", "World Fen Organization"], true),
  ];
  expect(identifyCitedAuthors(spellings).map((author) => author?.name)).toEqual([
    "Dask, M",
    "Dask, P",
    undefined,
    "FEN BOARD",
    "Dask, M",
    "World Fen Organization",
  ]);
});

test.each([
  [["J PHYS D", "J PHYS D APPL PHYS", "Journal of Physics D: Applied Physics"], 1],
  [["IEEE T MAGN", "IEEE Trans. Magn."], 1],
  [["IEEE T MAGN", "IEEE Trans. Magn.", "IEEE Transactions on Magnetics"], 1],
  [["PHYS REV", "PHYS REV B", "PHYS REV LETT", "PHYSIOL REV"], 4],
  [["J PHYS", "Journal of Physics", "Journal of Physiology"], 3],
  [["J APPL PHYS", "JPN J APPL PHYS"], 2],
  [["CELL", "CELLULOSE"], 2],
  [["IEEE INT C ROBOT", "IEEE INT C COMMUN"], 2],
])("%j are %i sources", (names, count) => {
  expect(new Set(identifyCitedSources(spell(names)).map(({ id }) => id)).size).toBe(count);
});
