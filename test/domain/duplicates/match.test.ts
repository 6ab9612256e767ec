import { describe, expect, test } from "vitest";
import { article, group, record, TITLE } from "./records.js";

const doi = "10.5555/fen.7";
const unpaged = { volume: undefined, pages: undefined };
const prose = (subject) => Array.from({ length: 40 }, (_, at) => `${subject}${at}x`).join(" ");

/** Each case gives two sets of changes to one article. They make the first and the second record. */
const ONE_WORK = {
  "case, accents and punctuation": [
    {},
    { title: "WATER-TABLE DEPTH AND MÉTHANE FLUX IN RESTORED FENS.", by: ["ORLU P"] },
  ],
  "an abbreviated journal and short page range": [{}, { venue: "J Fen Res", pages: "221-8" }],
  "a journal under another name": [{}, { venue: "Zeitschrift für Moorkunde" }],
  "a database's notes": [{}, { title: `[${TITLE}]. [Review] [45 refs] [German]`, ...unpaged }],
  "a note of an erratum": [{}, { title: `${TITLE}.[Erratum appears in J Fen Res 2015;13:9]`, ...unpaged }],
  "a retracted article": [{}, { title: `RETRACTED: ${TITLE}`, ...unpaged }],
  "Greek letters and British spelling": [
    { title: "β-Glucan in the haemolymph of coloured fen snails" },
    { title: "Beta glucan in the hemolymph of colored fen snails", ...unpaged },
  ],
  "a typo at the start of the title": [{}, { title: TITLE.replace("Water", "Watre") }],
  "a subtitle": [{}, { title: `${TITLE}: a field study` }],
  "another translation on the same pages": [{}, { title: "[Methane from restored fens at several water depths]" }],
  "online first, a year earlier, under one DOI": [{ doi }, { doi, year: 2013, volume: undefined, pages: "1-8" }],
  "online first in the same year": [{}, { volume: undefined, pages: "1-8" }],
  "a volume that straddles two years": [{}, { year: 2015 }],
  "pages that a spreadsheet took for a date": [{ pages: "5-9" }, { pages: "05-Sep" }],
  "a wrong volume": [{}, { volume: "1" }],
  "another wording under one article number": [
    { pages: "e104512" },
    { pages: "104512", title: "Water table depth and methane emission in rewetted fens" },
  ],
  "pages that a database mangled": [{}, { pages: undefined, firstPage: "t-8" }],
  "the year in place of the volume": [{}, { volume: "2014", pages: undefined }],
  "online first, a year earlier, without a DOI": [{}, { year: 2013, ...unpaged }],
  "a footnote's mark after the title": [{}, { title: `${TITLE} 1` }],
  "a short title cut from its subtitle, in proceedings": [
    { title: "Cold fens", volume: undefined },
    { title: `Cold fens: ${TITLE}`, volume: undefined },
  ],
  "names swapped and cut to initials": [{}, { by: ["Petra, O.", "Milo, D."], ...unpaged }],
  "authors in another order": [{}, { by: ["Dask, M.", "Orlu, P."], ...unpaged }],
  "one article with its trial's numbers in two registers": [
    { registryNumbers: ["NCT09000001"] },
    { registryNumbers: ["ISRCTN90000001"] },
  ],
  "no authors": [{}, { by: [] }],
  "given and family names swapped": [{ by: ["Wei, Ling"] }, { by: ["Ling, Wei"], ...unpaged }],
  "a DOI on one side only": [{ doi }, unpaged],
  "nothing but the DOI": [{ doi }, { doi, title: undefined, by: [], year: undefined, venue: undefined, ...unpaged }],
  "a title in two languages under one DOI": [
    { doi },
    { doi, title: "Nivel freático y metano", language: "es", ...unpaged },
  ],
  "a retyped title beside OpenAlex's record of its DOI": [
    { doi, database: "openalex" },
    { doi, title: TITLE.replace("restored", "rewetted"), ...unpaged },
  ],
  "another title by the first author of OpenAlex's record of its DOI": [
    { doi, database: "openalex" },
    { doi, title: "Moss clocks", by: ["Orlu, P.", "Velmar, T."], ...unpaged },
  ],
  "a PubMed id": [{ pmid: "77" }, { pmid: "77", title: "Moorwasser und Methan", ...unpaged }],
  "an OpenAlex id, whatever else": [
    { openalex: "W1", doi },
    { openalex: "W1", doi: "10.5555/x", title: "Moss", by: [] },
  ],
  "one erratum as two databases name it": [
    { doi, title: `${TITLE} (vol 12, pg 221, 2014)`, ...unpaged },
    { doi, title: `Correction to: ${TITLE} (Journal of Fen Research, (2014), 12, 3)`, ...unpaged },
  ],
  "proceedings under two names": [
    { venue: "9th Fen Meeting", volume: undefined },
    { venue: "NINTH INTERNATIONAL WETLAND DAYS", volume: undefined },
  ],
  "a meeting with and without its sponsor, number and acronym": [
    { venue: "Proceedings - International Conference on Peat Engineering", ...unpaged },
    { venue: "2014 IEEE 33RD CONFERENCE ON PEAT ENGINEERING, ICPE", ...unpaged },
  ],
  "a short title with authors and year": [{ title: "Cold fens" }, { title: "Cold Fens", venue: undefined, ...unpaged }],
  "an editorial on the same page": [{ title: "Editorial" }, { title: "EDITORIAL", venue: "J Fen Res" }],
};

const SUSPECTED = {
  "different DOIs": [{ doi }, { doi: "10.5555/fen.8" }, /different DOIs/],
  "different registry numbers, even under one DOI": [
    { doi, registryNumbers: ["NCT09000001"] },
    { doi, registryNumbers: ["NCT09000002"] },
    /registry numbers/,
  ],
  "one trial's entries in two registers": [
    { registryNumbers: ["NCT09000001"], ...unpaged },
    { registryNumbers: ["ISRCTN90000001"], ...unpaged },
    /registry numbers/,
  ],
  "a column with a long title in two issues": [
    { issue: "1", pages: undefined },
    { issue: "2", pages: undefined },
    /too little/,
  ],
  "a reworded title without pages": [
    {},
    { title: "Water table depth and methane loss in rewetted fens", ...unpaged },
    /similar/,
  ],
  "an erratum": [unpaged, { title: `Erratum: ${TITLE}`, ...unpaged }, /erratum/],
  "an erratum in Web of Science": [unpaged, { title: `${TITLE} (vol 12, pg 221, 2014)`, ...unpaged }, /erratum/],
  "an erratum in Web of Science, of a numbered article": [{}, { title: `${TITLE} (vol 12, 221, 2014)` }, /erratum/],
  "an erratum known only by its type": [unpaged, { type: "erratum", ...unpaged }, /erratum/],
  "an erratum under its article's DOI": [{ doi }, { doi, title: `Erratum: ${TITLE}`, ...unpaged }, /erratum/],
  "different PubMed ids": [{ pmid: "1" }, { pmid: "2" }, /different PubMed ids/],
  "a preprint": [{ doi }, { doi: "10.48550/arxiv.1401.1", venue: "arXiv", ...unpaged }, /preprint/],
  "a preprint known only by its type": [{}, { type: "preprint", venue: undefined, ...unpaged }, /preprint/],
  "an abstract in a supplement": [{}, { pages: "S14" }, /different pages/],
  "an unpaged abstract in the same volume": [
    {},
    { venue: "Journal of Fen Research. Conference: Fen Days", pages: undefined },
    /conference abstract/,
  ],
  "an unpaged record in another issue": [{ issue: "3" }, { issue: "11 Suppl", pages: undefined }, /too little/],
  "one talk at two meetings": [{ pages: undefined }, { venue: "Peat Letters", ...unpaged }, /different venues/],
  "a meeting and its regional counterpart": [
    { venue: "International Conference on Peat Engineering", ...unpaged },
    { venue: "Asian Conference on Peat Engineering Practice", ...unpaged },
    /different venues/,
  ],
  "two journals with similar names": [
    unpaged,
    { venue: "Journal of Fen Research Methods", ...unpaged },
    /different venues/,
  ],
  "an update in a later year": [unpaged, { year: 2017, ...unpaged }, /different years/],
  "a thesis": [{}, { type: "dissertation", venue: undefined, ...unpaged }, /types of publication/],
  "an unsigned feature in two issues": [
    { by: [], issue: "1", pages: undefined },
    { by: [], issue: "2", pages: undefined },
    /too little/,
  ],
  "different abstracts": [{ abstract: prose("moss") }, { abstract: prose("reed"), ...unpaged }, /too little/],
  "letters under one title": [{ pages: "221-222" }, { pages: "221-222", by: ["Velmar, T."] }, /different authors/],
  "two abstracts by one team on one page, under one DOI": [
    { doi, pages: "S14" },
    { doi, pages: "S14", title: TITLE.replace("methane", "carbon") },
    /same DOI and authors/,
  ],
  "a paper under the DOI of a whole supplement in OpenAlex": [
    { doi, database: "openalex", title: "Ninth wetland days in Leeds", by: [], ...unpaged },
    { doi, ...unpaged },
    /same DOI/,
  ],
  "one DOI on unrelated works": [{ doi }, { doi, title: "Moss clocks", by: ["Velmar, T."], pages: "9" }, /same DOI/],
};

const UNRELATED = {
  "parts I and II": [
    { title: `${TITLE}. Part I`, ...unpaged },
    { title: `${TITLE}. Part II`, ...unpaged },
  ],
  "a sequel": [unpaged, { title: `${TITLE} 2`, ...unpaged }],
  "yearly reports": [
    { title: `${TITLE}: 2013 update`, ...unpaged },
    { title: `${TITLE}: 2014 update`, ...unpaged },
  ],
  "micro and macro on one page": [
    { title: "Microeconomics of peat cutting in restored fens", pages: "14" },
    { title: "Macroeconomics of peat cutting in restored fens", pages: "14" },
  ],
  "two chapters of one book": [
    { chapter: "3", ...unpaged },
    { chapter: "7", ...unpaged },
  ],
  "a reply on the same pages": [{}, { title: `${TITLE} - Reply` }],
  "one title by other authors": [unpaged, { by: ["Velmar, T."], ...unpaged }],
  "namesakes with other initials": [
    { by: ["Wang, Y."], ...unpaged },
    { by: ["Wang, L."], ...unpaged },
  ],
  "editorials of one year": [
    { title: "Editorial", pages: "1" },
    { title: "Editorial", pages: "97" },
  ],
  "unsigned editorials": [
    { title: "Editorial", by: [], issue: "1", ...unpaged },
    { title: "Editorial", by: [], issue: "2", ...unpaged },
  ],
  "languages that differ by a sign": [
    { title: "Modelling restored fens with C++", ...unpaged },
    { title: "Modelling restored fens with C#", ...unpaged },
  ],
};

function bothWays(first, second) {
  const [forward, backward] = [group([article(first), article(second)]), group([article(second), article(first)])];
  expect(backward.groups).toEqual(forward.groups);
  return forward;
}

describe("two records are one work", () => {
  test.each(Object.entries(ONE_WORK))("%s", (_, [first, second]) => {
    expect(bothWays(first, second)).toEqual({ groups: [[0, 1]], suspected: [] });
  });
});

describe("two records stay apart, but are suspected", () => {
  test.each(Object.entries(SUSPECTED))("%s", (_, [first, second, reason]) => {
    const { groups, suspected } = bothWays(first, second);
    expect(groups).toEqual([[0], [1]]);
    expect(suspected.map((pair) => pair.reason)).toEqual([expect.stringMatching(reason)]);
  });
});

describe("two records are different works", () => {
  test.each(Object.entries(UNRELATED))("%s", (_, [first, second]) => {
    expect(bothWays(first, second)).toEqual({ groups: [[0], [1]], suspected: [] });
  });
});

test("a column with one title, author and page in each issue is not merged", () => {
  const column = (issue) => article({ title: "Fen notes", pages: "3", issue });
  expect(group([column("1"), column("2")]).groups).toEqual([[0], [1]]);
});

test("records that lack a DOI, or everything, do not match for that reason", () => {
  const records = [
    record({ title: "Cold fens", year: 2014 }),
    record({ title: "Warm fens", year: 2014 }),
    record({ title: "???", year: 2014 }),
    record({ title: "!!!", year: 2014 }),
    record({ abstract: "Moss." }),
    record({ abstract: "Reed." }),
  ];
  expect(group(records).groups).toHaveLength(6);
});

test("titles in scripts without spaces or case match", () => {
  const title = "修复泥炭沼泽的水位与甲烷通量";
  const records = [title, `${title}。`, "泥炭沼泽的苔藓群落"].map((text) => article({ title: text, ...unpaged }));
  expect(group(records).groups).toEqual([[0, 1], [2]]);
});
