import { expect, test } from "vitest";
import { findCommonNames } from "../../../src/domain/authors/common-names.js";
import { identify } from "./authorships.js";

/** `Name=id` gives an author an id, or an ORCID if it starts with a digit. */
function parseAuthor(text) {
  const [name, id] = text.split("=");
  return id === undefined ? { name } : { name, [/^\d/.test(id) ? "orcid" : "id"]: id };
}

/** One letter for the first author of each paper, the same letter for the same person. Institutions follow `@`. */
function letterFirstAuthors(bylines, others = []) {
  const parts = bylines.map((byline) => byline.split(" @ "));
  const papers = parts.map(([authors]) => authors.split("; ").map(parseAuthor));
  const ids = identify(
    [...papers, ...others.map((name) => [{ name }])],
    parts.map(([, ...institutions]) => institutions),
  );
  const firsts = papers.map((_, at) => ids[papers.slice(0, at).flat().length]);
  return firsts.map((id) => "abcdef"[[...new Set(firsts)].indexOf(id)]).join("");
}

const CASES = [
  ["one spelling, however punctuated", "aaa", ["Quenby, R.L.", "Quenby, R. L.", "QUENBY, RL"]],
  ["initials and a shared co-author", "aaa", ["Orlu, P.; Dask, M.", "Petra Orlu; Mira Dask", "Orlu, P.; Velm, T."]],
  ["initials without a shared co-author", "ab", ["Orlu, P.; Dask, M.", "Orlu, Petra; Velm, Tom"]],
  ["co-authors whose names disagree", "ab", ["Orlu, P.; Dask, Milo", "Orlu, Petra; Dask, Mira"]],
  ["a middle initial", "aa", ["Orlu, Petra N.; Dask, M.", "Orlu, Petra; Dask, M."]],
  ["two middle initials", "ab", ["Orlu, Petra N.; Dask, M.", "Orlu, Petra K.; Dask, M."]],
  ["Daniel and Daniela", "ab", ["Tessaro, Daniel; Dask, M.", "Tessaro, Daniela; Dask, M."]],
  ["Xiao and Xiao-Ming", "ab", ["Qu, Xiao; Dask, M.", "Qu, Xiao-Ming; Dask, M."]],
  ["Xiaoming and Xiao-Ming", "aaa", ["Qu, Xiaoming; Dask, M.", "Qu, Xiao-Ming; Dask, M.", "Qu, X. M.; Dask, M."]],
  ["an umlaut spelled out", "aa", ["Müller, Petra; Dask, M.", "Mueller, P.; Dask, M."]],
  ["a double family name", "aa", ["Solano Quirce, A.; Dask, M.", "Ana Solano Quirce; Mira Dask"]],
  ["half of a double family name", "ab", ["Solano Quirce, Ana; Dask, M.", "Quirce, Ana; Dask, M."]],
  ["father and son", "ab", ["Orlu, Tom, Jr.; Dask, M.", "Orlu, T.; Dask, M."]],
  ["two forms on one paper", "ab", ["Orlu, P.; Orlu, Petra; Dask, M.", "Orlu, Petra; Dask, M."]],
  ["two ORCIDs", "ab", ["Orlu, Petra=0001-1; Dask, M.", "Orlu, Petra=0002-2; Dask, M."]],
  ["two Scopus ids", "ab", ["Orlu, P.=scopus:1; Dask, M.", "Orlu, P.=scopus:2; Dask, M."]],
  ["one ORCID under two names", "aa", ["Orlu, Petra=0001-1", "Velm, Petra=0001-1"]],
  ["two OpenAlex ids and a shared co-author", "aa", ["Petra Orlu=A1; Mira Dask=A3", "Petra Orlu=A2; Mira Dask=A4"]],
  ["two OpenAlex ids alone", "ab", ["Petra Orlu=A1; Mira Dask=A3", "Petra Orlu=A2; Tom Velm=A4"]],
  ["the only id of a name", "aa", ["Petra Orlu=A1", "Orlu, Petra"]],
  [
    "initials that two people share go paper by paper",
    "ababc",
    [
      "Orlu, Petra; Dask, M.",
      "Orlu, Pavel; Velm, T.",
      "Orlu, P.; Dask, M.",
      "Orlu, P.; Velm, T.",
      "Orlu, P.; Sool, R.",
    ],
  ],
  [
    "initials that fit two people equally",
    "abc",
    ["Orlu, Petra; Dask, M.", "Orlu, Pavel; Dask, M.", "Orlu, P.; Dask, M."],
  ],
  ["a common name with one initial", "aab", ["Wang, Y.; Dask, M.", "Wang, Y.; Dask, M.", "Wang, Y.; Velm, T."]],
  ["one co-author with a common name", "ab", ["Wang, Y.; Li, X.", "Wang, Y.; Li, X."]],
  ["two co-authors with common names", "aa", ["Wang, Y.; Li, X.; Kim, J.", "Wang, Y.; Li, X.; Kim, J."]],
  ["a full name that the library does not show to be common", "aa", ["Wang, Yao; Dask, M.", "Wang, Yao; Velm, T."]],
  ["a common name without co-authors", "aa", ["Wang, Y.", "Wang, Y."]],
];

test.each(CASES)("%s: %s", (_, expected, bylines) => {
  expect(letterFirstAuthors(bylines)).toBe(expected);
  const reversed = [...letterFirstAuthors(bylines.toReversed())].reverse();
  const toPattern = (letters) => letters.map((letter) => letters.indexOf(letter));
  expect(toPattern(reversed)).toEqual(toPattern([...expected]));
});

test("a person with many ids and one co-author is joined whole", () => {
  const papers = Array.from({ length: 500 }, (_, at) => [{ name: "Petra Orlu", id: `A${at}` }, { name: "Mira Dask" }]);
  expect(new Set(identify(papers)).size).toBe(2);
});

const OTHER_ORLUS = ["ana", "bo", "cy", "dag", "eli"].map((given) => `${given} orlu`);
const OTHER_PETRAS = ["aho", "berg", "cole", "dahl"].map((family) => `petra ${family}`);

test("a name is common if 1 in 50 is the chance of a namesake", () => {
  const find = (...keys) => [...findCommonNames(["petra orlu", ...keys])];
  // 5 other Orlus × 4 other Petras in 1,000 names = 0.02.
  expect(find(...OTHER_ORLUS, ...OTHER_PETRAS)).toEqual(["petra orlu"]);
  expect(find(...OTHER_ORLUS, ...OTHER_PETRAS.slice(1))).toEqual([]);
  expect(find(...OTHER_ORLUS.slice(1), "p orlu", ...OTHER_PETRAS)).toEqual([]);
  const strangers = Array.from({ length: 1000 }, (_, at) => `tom velm${at}`);
  expect(find(...OTHER_ORLUS, ...OTHER_PETRAS, ...strangers)).toEqual([]);
});

test.each([
  ["no evidence", "ab", ["Orlu, Petra; Dask, M. @ Aldor", "Orlu, Petra; Velm, T. @ Brenn"]],
  ["a co-author", "aab", ["Orlu, Petra; Dask, M.", "Petra Orlu; Mira Dask", "Orlu, Petra; Velm, T."]],
  ["an institution", "aab", ["Orlu, Petra; Dask, M. @ Aldor", "Orlu, Petra @ Aldor", "Orlu, Petra; Velm, T. @ Brenn"]],
  [
    "a chain of both",
    "aaa",
    ["Orlu, Petra; Dask, M.", "Orlu, Petra; Dask, M. @ Aldor", "Orlu, Petra; Velm, T. @ Aldor"],
  ],
  ["no co-authors", "aa", ["Orlu, Petra", "Orlu, Petra"]],
  ["the only id", "aab", ["Petra Orlu=A1 @ Aldor", "Orlu, Petra; Dask, M. @ Aldor", "Orlu, Petra; Velm, T. @ Brenn"]],
  ["one id", "aa", ["Petra Orlu=A1; Dask, M.", "Petra Orlu=A1; Velm, T."]],
])("a full name that the library shows to be common, with %s: %s", (_, expected, bylines) => {
  expect(letterFirstAuthors(bylines, [...OTHER_ORLUS, ...OTHER_PETRAS])).toBe(expected);
});
