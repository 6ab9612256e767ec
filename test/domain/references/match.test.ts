import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { matchReferences } from "../../../src/domain/references/match.js";

/** Matches the references, each cited by a different paper. */
const match = (references, known = []) =>
  matchReferences(
    references.map((raw) => ({ texts: [[raw]] })),
    known,
  );

/** Each case is a list of works, and each work is a list of the references that should be matched to it. */
const CASES = {
  "a comma in the author's name": [["Velmar, TK, 2011, J MOSS STUD, V4, P17", "Velmar TK, 2011, J MOSS STUD, V4, P17"]],
  "doubled and bracketed DOI labels": [
    [
      "Orlu P, 2014, FEN REV, V2, P5, DOI DOI 10.5555/fen.25",
      "Orlu P, 2014, FEN REV, V2, P5, DOI [DOI 10.5555/FEN.25, 10.5555/fen.25]",
      "10.5555/fen.25",
    ],
  ],
  "two works of one author, year and volume": [
    [
      "Dask M., Reed beds, Fen Review, 7, 2, pp. 40-52, (2009)",
      "Dask M., Reed Beds., Fen Rev., 7, pp. 40-52, (2009)",
      "Dask M, 2009, FEN REV, V7, P40",
      "Dask, M., Reed beds (2009) Fen Review, 7, pp. 40-52",
      "Dask, Mira, Reed beds, Fen Review, 7, 2, (2009)",
      "Dask, M. (2009). Reed beds. Fen Review, 7(2), 40-52.",
    ],
    ["Dask M., Sedge beds, Fen Review, 7, pp. 90-99, (2009)"],
    ["Dask M., Fen Rev., 7, (2009)", "Dask M., Fen Review, 7, (2009)"],
  ],
  "no title or page, and one fuller candidate": [
    [
      "Öst J., Bog oak, Journal of Moss Studies, 4, pp. L1-L7, (2011)",
      "Ost J., J. Moss Stud., 4, (2011)",
      "OST J, 2011, JMS, V4",
    ],
    ["Ost J., Peat Lett., 4, (2011)"],
    ["Ost K., J. Moss Stud., 4, (2011)"],
  ],
  "author, year and journal alone": [["Dask M, 2009, FEN REV, V7, P40"], ["Dask M, 2009, FEN REV"]],
  "an article number known only through the DOI": [
    ["Orlu P, 2014, PEAT LETT, V9, DOI 10.5555/pl.9.1042", "Orlu P., Cold fens, Peat Letters, 9, (2014)"],
  ],
  "different co-authors": [["Orlu P., Dask M., Fen Rev., 2, (2014)"], ["Orlu P., Velmar T., Fen Rev., 2, (2014)"]],
  "conflicting DOIs, and a reference that fits both": [
    ["Orlu P, 2014, FEN REV, V2, P5, DOI 10.5555/a"],
    ["Orlu P, 2014, FEN REV, V2, P5, DOI 10.5555/b"],
    ["Orlu P, 2014, FEN REV, V2, P5"],
  ],
  "a DOI that belongs to another work": [
    ["Orlu P, 2014, FEN REV, V2, P5, DOI 10.5555/a", "Orlu P., 2014, FEN REV, V2, P5, DOI DOI 10.5555/a"],
    ["Dask M, 2009, BOOK OF REEDS, DOI 10.5555/a", "Dask M, 2009, BOOK OF REEDS"],
  ],
  "a misprinted DOI beside the right one": [
    ["Orlu P, 2014, FEN REV, V2, P5, DOI [10.5555/fenl, 10.5555/fen1]", "10.5555/fen1"],
  ],
  "a chapter that also gives its book's DOI": [
    ["Orlu P, 2014, HDB FENS, P5, DOI [10.5555/hb, 10.5555/hb_7]"],
    ["Dask M, 2014, HDB FENS, DOI 10.5555/hb"],
  ],
  "a wrong year or a misspelt name": [
    [
      "Velmar TK, 2011, MOSS STUD, V4, P17",
      "Velmar TK, 2010, MOSS STUD, V4, P17",
      "Welmar TK, 2011, MOSS STUD, V4, P17",
    ],
  ],
  "parts of a series": [
    ["Orlu P., The hydrology of northern fens, Fen Review, 2, (2014)"],
    ["Orlu P., The hydrology of northern fens II, Fen Review, 2, (2014)"],
    ["Orlu P., The hydrology of northern fens III, Fen Review, 2, (2014)"],
  ],
  "titles a word apart": [
    ["Orlu P., Growth of the fen orchid in male plots, Fen Review, 2, pp. 5-9, (2014)"],
    ["Orlu P., Growth of the fen orchid in female plots, Fen Review, 2, pp. 10-14, (2014)"],
  ],
  "abstracts on one page": [
    ["Orlu P., Cold fens, Fen Review, 2, pp. S5, (2014)"],
    ["Orlu P., Dating bog oak, Fen Review, 2, pp. S5, (2014)"],
  ],
  "a conference paper and its article": [
    ["Orlu P., The hydrology of northern fens, Proc. Peat Congress, pp. 71-73, (2014)"],
    ["Orlu P., The hydrology of northern fens, Fen Review, 2, pp. 5-9, (2014)"],
  ],
  "namesakes on page 1": [["Wang Y, 2019, FEN REV, V9, P1"], ["Wang Y, 2019, MOSS STUD, V9, P1"]],
  "editorials of one year": [
    ["Dask M., Editorial, Fen Review, 7, pp. 1-2, (2009)"],
    ["Dask M., Editorial, Fen Review, 7, pp. 101-102, (2009)"],
  ],
  "a book, its subtitle and its editions": [
    [
      "Quenby R.L., The Ecology of Bogs: A Field Guide, (1998)",
      "Quenby, R.L., (1998) The Ecology of Bogs, , Leeds",
      "Quenby RL, 1998, ECOLOGY BOGS FIELD G",
    ],
    ["Quenby R.L., The Ecology of Bogs, (2008)"],
  ],
};

describe("matchReferences", () => {
  it.each(Object.entries(CASES))("%s", (_, works) => {
    const found = match(works.flat());
    const ids = works.map((spellings) => [...new Set(spellings.map((raw) => found.get(raw).id))]);
    expect(ids.map((some) => some.length)).toEqual(works.map(() => 1));
    expect(new Set(ids.flat()).size).toBe(works.length);
  });

  it("leaves out references that identify no single work", () => {
    const junk = [
      "(2018)",
      "undefined, (2014)",
      "[Anonymous]",
      "[Anonymous], 2012, NATURE",
      "Orlu P., (2014)",
      "Orlu P.",
      "Wang Y, 2020, THESIS",
      "[No title captured]",
      "[Anonymous], 2009, FEN REV",
    ];
    const found = match([...junk, "Dask M, 2009, FEN REV, V7, P40", "Orlu P, 2014, FEN REV, V2, P5"]);
    expect(junk.filter((raw) => found.has(raw))).toEqual([]);
  });

  it("gives a cited work the id that its DOI would give a paper, and describes it by its fullest spelling", () => {
    const [short, full] = [
      "Dask M, 2009, FEN REV, V7, P40, DOI 10.1016/J.TSC.2021.100794",
      "Dask M., Reed beds, Fen Review, 7, pp. 40-52, (2009)",
    ];
    expect(match([short, full]).get(short)).toMatchObject({
      id: "doi:c20891bd3a8dd2af",
      description: { title: "Reed beds", doi: "10.1016/j.tsc.2021.100794" },
    });
    expect(match([full]).get(full).id).toMatch(/^ref:[0-9a-f]{16}$/);
  });

  it("finds a known work by any identifier or by its description", () => {
    const known = {
      id: "paper",
      doi: "10.5555/a",
      pmid: "12",
      lens: "000-111-222-333-444",
      author: "Dask",
      year: 2009,
      title: "Reed beds",
      venue: "Fen Review",
      volume: "7",
      page: "40",
    };
    const spellings = [
      "10.5555/A",
      "PMID: 12",
      "000-111-222-333-444",
      "Dask M, 2009, FEN REV, V7, P40",
      "Dask M., Reed beds, (2009)",
    ];
    const found = match(spellings, [known]);
    expect(spellings.map((raw) => found.get(raw).id)).toEqual(spellings.map(() => "paper"));
  });

  it("tells apart known works that share a DOI", () => {
    const abstract = (id, author, page) => ({ id, author, page, doi: "10.5555/suppl", year: 2014, volume: "2" });
    const raw = "Dask M, 2014, FEN REV, V2, pS9, DOI 10.5555/suppl";
    expect(match([raw], [abstract("a", "Orlu", "S5"), abstract("b", "Dask", "S9")]).get(raw).id).toBe("b");
  });

  it("does not treat a match as ambiguous because of one misprint of a much cited work", () => {
    const [right, misprint, sparse] = [
      "Dask M, 2009, FEN REV, V7, P140",
      "Dask M, 2009, FEN REV, V7, P40",
      "Dask M., Fen Rev., 7, (2009)",
    ];
    const found = match([...Array(10).fill(right), misprint, sparse]);
    expect(found.get(sparse).id).toBe(found.get(right).id);
    expect(found.get(misprint).id).not.toBe(found.get(right).id);
  });

  it("joins hundreds of spellings of one work", () => {
    const spellings = Array.from(
      { length: 500 },
      (_, n) => `Dask M., Reed beds, Fen Review, 7, ${n + 1}, pp. 40-52, (2009)`,
    );
    expect(new Set(match(spellings).values()).size).toBe(1);
  });

  it("pairs a first author and year that each of a paper's two lists has once", () => {
    const [wos, scopus] = ["Orlu P, 2014, P PEAT C", "Orlu P., Cold fens, Wetlands Meeting, (2014)"];
    const joined = (texts) => {
      const found = matchReferences([{ texts }], []);
      return found.get(wos) === found.get(scopus);
    };
    expect(joined([[wos], [scopus]])).toBe(true);
    expect(joined([[wos, scopus]])).toBe(false);
    expect(joined([[wos], [scopus, "Orlu P., Warm fens, (2014)"]])).toBe(false);
  });

  it("gives the same works in any order", () => {
    const all = Object.values(CASES).flat(2);
    const expected = match(all);
    fc.assert(
      fc.property(fc.shuffledSubarray(all, { minLength: all.length }), (shuffled) => {
        expect(match(shuffled)).toEqual(expected);
      }),
      { seed: 7, numRuns: 20 },
    );
  });
});
