import { expect, test } from "vitest";
import { parseDoi, parseOpenAlexId, parsePmid } from "../../../src/domain/records/identifiers.js";

test.each([
  [parseDoi, "10.5555/Fen.7", "10.5555/fen.7"],
  [parseDoi, "https://doi.org/10.5555/fen.7", "10.5555/fen.7"],
  [parseDoi, "http://dx.doi.org/10.5555%2FFEN.7", "10.5555/fen.7"],
  [parseDoi, " doi: 10.5555/fen.7 ", "10.5555/fen.7"],
  [parseDoi, "10.5555/50%25", "10.5555/50%25"],
  [parseDoi, "10/fqd6hj", undefined],
  [parseDoi, "NA", undefined],
  [parseOpenAlexId, "https://openalex.org/w42", "W42"],
  [parseOpenAlexId, "A42", undefined],
  [parsePmid, "PMID: 42", "42"],
  [parsePmid, "https://pubmed.ncbi.nlm.nih.gov/42/", "42"],
  [parsePmid, "0", undefined],
])("%#: an identifier has one spelling", (parse, text, expected) => {
  expect(parse(text)).toBe(expected);
});
