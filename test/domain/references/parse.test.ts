import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseReference } from "../../../src/domain/references/parse.js";

const ORLU = { author: "Orlu", initials: "P", year: 2014 };
const VOLUME_AND_PAGE = { volume: "2", page: "5" };
const ARTICLE = { ...ORLU, coauthors: "Dask", title: "Cold fens", venue: "Fen Review", ...VOLUME_AND_PAGE };
const WOS = { ...ORLU, venue: "FEN REV", ...VOLUME_AND_PAGE };
const DOI = { doi: "10.5555/fen.25" };

const STYLES = {
  "Web of Science": [
    ["Orlu P, 2014, FEN REV, V2, P5", WOS],
    ["Orlu, P, 2014, FEN REV, V2, P5", WOS],
    ["Orlu P., 2014, FEN REV, V2, P5.", WOS],
    ["Orlu Petra., 2014, FEN REV, V2, P5", WOS],
    ["ORLU.P, 2014, FEN REV, V2, P5", { ...WOS, author: "ORLU" }],
    ["VAN DER ORLU PA, 2014, FEN REV, V2, P5", { ...WOS, author: "VAN DER ORLU", initials: "PA" }],
    ["Orlu P, 2014, FEN REV, V2, P5, DOI DOI 10.5555/fen.25", { ...WOS, ...DOI }],
    ["Orlu P, 2014, FEN REV, V2, P5, DOI [DOI 10.5555/FEN.25, 10.5555/fen.25]", { ...WOS, ...DOI }],
    ["Orlu P, 2014, FEN REV, V2, P5, DOI [10.5555/fen.25, 10.5555/b]", { ...WOS, ...DOI, otherDois: ["10.5555/b"] }],
    [
      "Orlu P, 2014, FEN REV, V2, P5, DOI 10.5555/(SICI)1(2)<5::AID>3.0.CO;2-#",
      { ...WOS, doi: "10.5555/(sici)1(2)<5::aid>3.0.co;2-#" },
    ],
    ["Orlu P, 2014, FEN REV, VS 2, pS5", { ...WOS, volume: "S 2", page: "S5" }],
    ["Orlu P, 2014, PEAT, MOSS, VOLS 1-3, P5", { ...ORLU, venue: "PEAT, MOSS, VOLS 1-3", page: "5" }],
    ["Orlu P, 2014, Arxiv, DOI arXiv:1401.00025", { ...ORLU, venue: "Arxiv", doi: "10.48550/arxiv.1401.00025" }],
    ["Orlu P, FEN REV, V2, P5", { ...WOS, year: undefined }],
    ["[Anonymous], 2014, FEN REV, V2, P5", { year: 2014, venue: "FEN REV", ...VOLUME_AND_PAGE }],
    ["2014, FEN REV, V2, P5", { year: 2014, venue: "FEN REV", ...VOLUME_AND_PAGE }],
    ["*FEN BOARD, 2014, PEAT STAT", { author: "FEN BOARD", year: 2014, venue: "PEAT STAT" }],
  ],
  "Scopus before 2023": [
    ["Orlu, P., Dask, M., Cold fens (2014) Fen Review, 2 (1), pp. 5-9", { ...ARTICLE, issue: "1" }],
    ["Orlu, P, Dask, M, Cold fens (2014) Fen Review, 2, p. 5. , PID: 123", { ...ARTICLE, pmid: "123" }],
    [
      "Orlu, P., Dask, M., Cold fens (2014) Fen Review, 2, pp. 5-9. , https://doi.org/10.5555/fen.25, 7",
      { ...ARTICLE, ...DOI },
    ],
    ["Orlu, P., Dask, M., Fens since (1990) (2014) Fen Review, 2, pp. 5-9", { ...ARTICLE, title: "Fens since (1990)" }],
    ["Orlu, P., Dask, M., (2014) Fen Review, 2, pp. 5-9", { ...ARTICLE, title: undefined }],
    ["Orlu, P., (2014) The Book of Fens, , Leeds: Peat Press", { ...ORLU, title: "The Book of Fens" }],
    ["(2014) Peat Statistics, , Fen Board", { year: 2014, title: "Peat Statistics" }],
  ],
  "Scopus from 2023": [
    ["Orlu P., Dask M., Et al., Cold fens, Fen Review, 2, 1, pp. 5-9, (2014)", { ...ARTICLE, issue: "1" }],
    ["Orlu P.; Dask M., Cold fens, Fen Review, 2, pp. 5-9, (2014)", ARTICLE],
    ["Orlu P, Dask M, Cold fens, Fen Review, 2, pp. 5-9, (2014)", ARTICLE],
    ["Orlu, Petra, Cold fens, Fen Review, 2, pp. 5-9, (2014)", { ...ARTICLE, coauthors: undefined }],
    [
      "Orlu P., Peat, moss and CO<sub>2</sub>, BMJ, 2, (2014)",
      { ...ORLU, title: "Peat, moss and CO2", venue: "BMJ", volume: "2" },
    ],
    ["Orlu P., Cold fens, BMJ, 2, (2014)", { ...ORLU, title: "Cold fens", venue: "BMJ", volume: "2" }],
    ["Orlu P., Hepatitis B, Lancet, 2, (2014)", { ...ORLU, title: "Hepatitis B", venue: "Lancet", volume: "2" }],
    ["Orlu P, Physica B, 2, (2014)", { ...ORLU, venue: "Physica B", volume: "2" }],
    ["Orlu P., J. Fen D, Appl. Peat., 2, (2014)", { ...ORLU, venue: "J. Fen D, Appl. Peat.", volume: "2" }],
    ["Orlu P., The Book of Fens, (2014)", { ...ORLU, title: "The Book of Fens" }],
    ["undefined, (2014)", { year: 2014 }],
    ["(2014)", { year: 2014 }],
  ],
  "APA and Vancouver": [
    [
      "Orlu, P., & Dask, M. (2014). Cold fens. Fen Review, 2(1), 5-9. https://dx.doi.org/10.5555/fen.25 2014-00001-002.",
      { ...ARTICLE, ...DOI },
    ],
    [
      "Orlu, P., and Dask, M. (2014a). Cold fens. Fen Review 2 5-9 https://pubmed.ncbi.nlm.nih.gov/123",
      { ...ARTICLE, pmid: "123" },
    ],
    ["Orlu P, Dask M (2014) Cold fens. Fen Review 2:5", ARTICLE],
    ["Orlu P, Dask M. Cold fens. Fen Review. 2014 Mar;2(1):5-9. doi: 10.5555/fen.25.", { ...ARTICLE, ...DOI }],
  ],
  "an identifier alone": [
    ["10.5555/FEN.25", DOI],
    ["https://doi.org/10.5555%2Ffen.25", DOI],
    ["000-111-222-333-44X", { lens: "000-111-222-333-44X" }],
  ],
};

describe("parseReference", () => {
  describe.each(Object.entries(STYLES))("%s", (_, cases) => {
    it.each(cases)("%s", (raw, expected) => expect(parseReference(raw)).toEqual(expected));
  });

  it("finds a DOI in brackets in free text", () => {
    expect(parseReference("see the survey (doi:10.5555/fen(25)), page 3").doi).toBe("10.5555/fen(25)");
  });

  it("reads any text without failing", () => {
    const pieces = [
      ", ",
      "; ",
      ". ",
      "Orlu",
      " P",
      "(2014)",
      "2014",
      "V2",
      "pp. 5",
      "DOI [",
      "10.5555/",
      ")",
      "é",
      "*",
    ];
    const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 3 })));
    fc.assert(
      fc.property(text, (parts) => {
        expect(Object.values(parseReference(parts.join("")))).not.toContain(Number.NaN);
      }),
      { seed: 5, numRuns: 2000 },
    );
  });
});
