import { expect, test } from "vitest";
import { familyName } from "../../../src/domain/authors/names.js";
import { parseCitation } from "../../../src/sources/formats/fields/citation.js";
import { names, readContent } from "../files/support.js";
import { LAYOUTS } from "./layouts.js";

const pmid = "123456";
const keywords = ["peat", "cold climate"];
const institutions = [{ name: "Fen University", country: "GB" }];
const mesh = { indexTerms: ["Wetlands"] };

const BEYOND_THE_CITATION = {
  "Zotero CSV": { pmid, keywords },
  "Embase CSV, fields by column": { pmid, keywords, institutions, indexTerms: ["wetland", "article", "human"] },
  "Embase CSV, fields by row": { pmid, keywords, institutions, indexTerms: ["wetland", "human"] },
  "Ovid MEDLINE RIS": { pmid, institutions, keywords: [], ...mesh },
  "Ovid Embase RIS": { pmid: undefined, institutions, keywords: [], indexTerms: ["wetland"] },
  "Ovid MEDLINE, tagged": { pmid, institutions, keywords, date: "2014-03-05", ...mesh },
  "Ovid Embase, tagged": { pmid, institutions, indexTerms: ["wetland"], references: [] },
  "EBSCO CSV": { type: "article", indexTerms: ["Wetlands", "Peat"] },
  "EBSCO CSV, classic": { type: "article", indexTerms: ["Wetlands", "Peat"] },
  "Cochrane CENTRAL CSV": { pmid, keywords: [], indexTerms: ["Wetlands", "Humans"] },
  "IEEE Xplore CSV": { type: "conference-paper", institutions, keywords },
  "PubMed CSV": { pmid, lastPage: "109", date: "2014-03-05" },
  "Rayyan CSV": { pmid, keywords, language: "en" },
  "Publish or Perish CSV": { citedByCount: 12, authors: [{ name: "P Orlu" }, { name: "MK Dask" }] },
  "ProQuest CSV": { keywords, indexTerms: ["Wetlands", "Peat"] },
};

test.each(Object.entries(LAYOUTS))("%s is read in full, also when two exports are joined", async (layout, text) => {
  const { records, faults } = await readContent(text + text);
  expect([records.length, faults]).toEqual([2, []]);
  for (const record of records) {
    expect(record).toMatchObject({
      ...{ title: "Cold fens", year: 2014, doi: "10.5555/fen.25", venue: "Fen Review" },
      ...{ volume: "2", issue: "3", firstPage: "105", ...BEYOND_THE_CITATION[layout] },
    });
    expect(record.authors.filter(({ group }) => !group).map(familyName)).toEqual(["Orlu", "Dask"]);
  }
});

test.each([
  ["Fen Rev. 2014 Mar-Apr;2 Suppl 1(Pt 3):S105-9. doi: 10.5555/a.", ["Fen Rev", "2 Suppl 1", "Pt 3", "S105-9"]],
  ["Fen Rev. 2014 Mar 5. doi: 10.5555/a. Online ahead of print.", ["Fen Rev"]],
  ["Fen Rev (Leeds). 2014;2:e105.", ["Fen Rev (Leeds)", "2", undefined, "e105"]],
  ["Fen Review (2014) 2 Supplement 1 (S105). Date of Publication: 2014", ["Fen Review", "2", undefined, "S105"]],
  ["Fen Review (2014) 2:3 Article Number: 17. Date of Publication: 2014", ["Fen Review", "2", "3"]],
  [
    "Fens. Conference: Fen Days. Spain. 2 (Supplement 3) (no pagination), 2014.",
    ["Fens. Conference: Fen Days. Spain", "2", "Supplement 3"],
  ],
  ["Fen Review. 157:53-65, 2014 Nov 13.", ["Fen Review", "157", undefined, "53-65"]],
  ["Fen Review. Vol.2(3), 2014, pp. 105-109.", ["Fen Review", "2", "3", "105-109"]],
])("the venue, volume, issue and pages of %s", (citation, [venue, volume, issue, pages]) => {
  expect({ ...parseCitation(citation) }).toEqual({
    venue,
    volume,
    issue,
    pages,
    date: expect.stringContaining("2014"),
  });
});

const ris = (type, ...lines) => `TY  - ${type}\nTI  - Cold fens\n${lines.join("\n")}\nER  - \n`;

test.each([
  ["CINAHL's PMID", ris("JOUR", "N1  - Accession Number: 17. NLM UID: 1. PMID: NLM77."), { pmid: "77" }],
  ["MEDLINE at EBSCO", ris("JOUR", "AN  - 77", "DB  - MEDLINE Complete"), { pmid: "77" }],
  ["a comment's PMID", ris("JOUR", "N1  - Comment in: Fen Rev. 2014;2:9 PMID: 77"), { pmid: undefined }],
  [
    "a whole citation",
    "Title,Citation\nCold fens,Orlu P. Cold fens. Fen Rev. 2014;2:105.\n",
    { venue: undefined, volume: "2" },
  ],
  ["the length of a thesis", ris("THES", "SP  - 212"), { firstPage: undefined }],
  ["Zotero's DOI in a note", "@incollection{a, title={Cold fens}, note={DOI: 10.5555/a}}", { doi: "10.5555/a" }],
  [
    "the same in its CSV",
    "Title,Extra\nCold fens,Pages: 9 DOI: 10.5555/a PMID: 77\n",
    { doi: "10.5555/a", pmid: "77" },
  ],
  [
    "Google Scholar's gaps",
    "Title,Year,Source\nCold fens,0,… of Fen Research\n",
    { year: undefined, venue: undefined },
  ],
  [
    "a meeting with a year in its name",
    "Title,Source\nCold fens,Fen Days (2014) Leeds\n",
    { venue: "Fen Days (2014) Leeds", volume: undefined },
  ],
])("%s", async (_, text, expected) => {
  const { records, faults } = await readContent(text);
  expect(faults).toEqual([]);
  for (const [field, value] of Object.entries(expected)) expect(records[0][field], field).toBe(value);
});

test("a record of PubMed Central without a PMID is read as a separate record", async () => {
  const { records } = await readContent("PMC - PMC1\nPMID- 77\nTI  - Cold fens\n\nPMC - PMC2\nTI  - Moss clocks\n");
  expect(records.map(({ title }) => title)).toEqual(["Cold fens", "Moss clocks"]);
});

test("a second surname cut to its initial does not make two people", async () => {
  const { records } = await readContent('Title,Authors\nCold fens,"Lopez D, Ana M; Orlu, Petra"\n');
  expect(names(records[0])).toEqual(["Lopez D, Ana M", "Orlu, Petra"]);
});
