import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitReferences } from "../../../src/domain/references/split.js";

const CELLS = {
  "before 2023": [
    "Orlu, P., Dask, M., Cold fens (2014) Fen Review, 2, pp. 5-9",
    "(2011) Peat statistics, , Soil and Water Board; Leeds",
    "Velmar, T.K., Moss clocks; a second look (2011) Moss Studies, 4, p. 17",
    "Quenby, R.L., Bog oak; The northern finds (2019) Fen Review, 12, pp. 1-4",
    "Dask, M., Unpublished notes",
    "de Waal, F., (1982) Reed Beds, , https://doi.org/10.5555/(sici)1:2<5::aid-x>3.0.co;2-1",
  ],
  "from 2023": [
    "Orlu P., Dask M., Et al., Cold fens, Fen Review, 2, 1, pp. 5-9, (2014)",
    "Quenby R.L.",
    "Velmar T.K., Dask M., Moss clocks, Moss Studies, 4, (2011)",
    "Fen Atlas",
    "Peat statistics, (2018)",
    "Dask M., Orlu P., Reeds; and what they hide, Fen Review, 7, (2009)",
  ],
  "September 2025": [
    "Orlu, Petra A., Cold fens, Fen Review, 2, 1, (2014)",
    "undefined, (2014)",
    "Dask, Mira, Reeds, (2009)",
  ],
  "2026": [
    "Orlu P.; Dask M., Cold fens, Fen Review, 2, pp. 5-9, (2014)",
    "Velmar T.K., Moss clocks, Moss Studies, 4, (2011)",
    "Peat statistics, (2018)",
    "van der Öst J.-P.; Brandt Oyelaran FA; Quenby R. L., Jr.; Dask M, Bog oak., Fen Rev, 12, pp. 1793-801, (2005)",
  ],
};

describe("splitReferences", () => {
  it.each(Object.entries(CELLS))("gives one string for each work in the style of %s", (_, references) => {
    expect(splitReferences(references.join("; "))).toEqual(references);
  });

  it("keeps the authors of a cell's only reference together", () => {
    expect(splitReferences(CELLS[2026][0])).toEqual([CELLS[2026][0]]);
  });

  it("ignores blank pieces, line breaks and a final separator", () => {
    expect(splitReferences("")).toEqual([]);
    expect(splitReferences("Fens, (2018); ;\n Bogs, (2019);")).toEqual(["Fens, (2018)", "Bogs, (2019)"]);
  });

  it("loses no text, whatever the cell holds", () => {
    const parts = fc.constantFrom("; ", ";", ", ", "Orlu P.", "Dask, M.", "(2014)", " ", "fens ", "É", ", , ");
    const letters = (text) => text.replace(/[;\s]/g, "");
    fc.assert(
      fc.property(fc.array(parts, { maxLength: 40 }), (cell) => {
        expect(letters(splitReferences(cell.join("")).join(""))).toBe(letters(cell.join("")));
      }),
      { seed: 3 },
    );
  });
});
