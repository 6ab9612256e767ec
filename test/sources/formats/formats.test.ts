import { describe, expect, test } from "vitest";
import { familyName } from "../../../src/domain/authors/names.js";
import { names, readContent } from "../files/support.js";
import { SAMPLES } from "./samples.js";

const ORCID = "0000-0002-1825-0097";
const KEYWORDS = ["peat", "cold climate"];
const NAMED = [
  { name: "Fen University", country: "GB" },
  { name: "Moss Institute", country: "US" },
];
const WOS = {
  database: "wos",
  wos: "000000000000017",
  pmid: "123456",
  date: "2014-03-05",
  type: "review",
  language: "en",
  citedByCount: 12,
  authors: [{ name: "Orlu, Petra" }, { name: "Dask, Mira", orcid: ORCID }],
  institutions: [
    { name: "Fen Univ", country: "GB" },
    { name: "Moss Inst", country: "US" },
  ],
  keywords: KEYWORDS,
  indexTerms: ["WETLANDS"],
  references: [
    "Velmar TK, 2011, J MOSS STUD, V4, P17",
    "Quenby RL, 1999, BOG, V2, P5, DOI 10.5555/(SICI)1<5::AID-X>3.0.CO;2-Q",
  ],
};

const ISSN = ["1234-5679"];
const BEYOND_THE_CITATION = {
  refworks: { date: "2014-03-05", type: "article", keywords: KEYWORDS, issn: ISSN, institutions: [NAMED[0]] },
  "refworks-tab": { type: "article", keywords: KEYWORDS, authors: [{ name: "Orlu, Petra" }, { name: "Dask, Mira" }] },
  proquest: { date: "2014-03-05", type: "article", keywords: KEYWORDS, indexTerms: ["Wetlands", "Soils, Organic"] },
  "endnote-xml": {
    database: "pubmed",
    pmid: "123456",
    date: "2014-03-05",
    issn: ISSN,
    institutions: NAMED,
    keywords: [],
    indexTerms: ["Wetlands"],
  },
  "pubmed-xml": {
    database: "pubmed",
    pmid: "123456",
    retracted: true,
    issn: ISSN,
    registryNumbers: ["NCT09000001"],
    authors: [{ affiliations: ["Fen University"] }, { orcid: ORCID }],
    institutions: [{ ...NAMED[0], ror: "012345678" }],
    keywords: KEYWORDS,
    indexTerms: ["Wetlands"],
    references: ["Quenby RL. Bog oak. doi: 10.5555/oak PMID: 77"],
  },
  "wos-plaintext": WOS,
  "wos-tab": WOS,
  "scopus-csv": {
    database: "scopus",
    scopus: "2-s2.0-17",
    pmid: "123456",
    type: "review",
    language: "en",
    citedByCount: 12,
    authors: [{ id: "scopus:1111111" }, { id: "scopus:2222222" }],
    institutions: NAMED,
    keywords: KEYWORDS,
    indexTerms: ["Wetlands"],
    references: ["Velmar T.K., Moss clocks, Moss Studies, 4, (2011)", "Quenby R.L., Bog oak, Bog, 2, pp. 5-9, (1999)"],
  },
  "dimensions-csv": {
    database: "dimensions",
    pmid: "123456",
    citedByCount: 12,
    institutions: NAMED,
    indexTerms: ["Wetlands"],
  },
  "lens-csv": {
    database: "lens",
    lens: "000-111-222-333-44X",
    type: "article",
    citedByCount: 12,
    keywords: KEYWORDS,
    references: ["000-000-000-000-001", "000-000-000-000-002"],
  },
  "openalex-csv": {
    database: "openalex",
    openalex: "W17",
    retracted: true,
    authors: [
      { id: "A1", orcid: undefined },
      { id: "A2", orcid: ORCID },
    ],
    institutions: [{ id: "I1", name: "King's Fen University", country: "GB" }],
    indexTerms: ["Wetlands"],
    cites: [1, 2],
  },
  table: { database: "other", keywords: KEYWORDS },
  ris: { database: "other", date: "2014-03-05", type: "article", keywords: KEYWORDS },
  medline: {
    database: "pubmed",
    pmid: "123456",
    date: "2014-03-05",
    type: "review",
    language: "en",
    retracted: true,
    authors: [{ name: "Orlu, Petra" }, { name: "Dask, Mira", orcid: ORCID }],
    institutions: [NAMED[0]],
    keywords: KEYWORDS,
    indexTerms: ["Wetlands"],
  },
  endnote: { type: "article", keywords: KEYWORDS },
  bibtex: { type: "article", keywords: KEYWORDS },
  "csl-json": { type: "article", date: "2014-03-05", keywords: KEYWORDS },
  jsonl: { database: "other", openalex: "W17", keywords: KEYWORDS },
  "openalex-jsonl": { database: "openalex", openalex: "W17", cites: [1] },
};

BEYOND_THE_CITATION["scopus-text"] = BEYOND_THE_CITATION["scopus-csv"];

test.each(Object.entries(SAMPLES))("%s is detected from its content and read in full", async (format, text) => {
  const file = await readContent(text);
  expect(file).toMatchObject({ format, encoding: "utf-8", skipped: 0, indexes: [1, 2], faults: [] });
  const [full, bare] = file.records;
  expect(full).toMatchObject({
    ...{ title: "Café fens in winter", year: 2014, doi: "10.5555/fen.25", abstract: "We survey fens." },
    ...{ venue: expect.stringMatching(/^fen review$/i), volume: "2", issue: "3", firstPage: "105", lastPage: "109" },
    ...BEYOND_THE_CITATION[format],
  });
  expect(full.authors.map(familyName)).toEqual(["Orlu", "Dask"]);
  expect(bare).toMatchObject({ title: "Moss clocks", year: 2011, doi: undefined, abstract: undefined, authors: [] });
});

const ris = (...lines) => `TY  - JOUR\nTI  - Cold fens\n${lines.join("\n")}\nER  - \n`;
const bib = (fields, key = "a") => `@article{${key},\ntitle={Cold fens},\n${fields}\n}\n`;
const authors = (...list) => ({ authors: list.map((name) => (typeof name === "string" ? { name } : name)) });

describe("dialects", () => {
  test.each([
    ["EBSCO's DOI", ris("L3  - 10.5555/a"), { doi: "10.5555/a" }],
    [
      "EBSCO's affiliations",
      ris(
        "N1  - Accession Number: 1; Affiliation:  1: Fen University, Leeds, UK  2: Moss Institute, Austin, USA; Source Info: x",
      ),
      { institutions: NAMED },
    ],
    [
      "Embase",
      ris(
        "DB  - Medline",
        "UR  - https://www.embase.com/r?id=L1",
        "C5  - 77",
        "M1  - (Orlu P., o@fen.example; Dask M.) Fen University, Leeds, UK",
        "KW  - peat",
      ),
      { database: "other", pmid: "77", institutions: [NAMED[0]], keywords: [], indexTerms: ["peat"], references: [] },
    ],
    [
      "PsycInfo's cited authors and works",
      ris(
        "DB  - APA PsycInfo <2021>",
        "A1  - Orlu, Petra",
        "A2  - Velmar, T.",
        "M1  - Velmar, T. (2011). Moss clocks. Moss Studies, 4, 17",
      ),
      { ...authors("Orlu, Petra"), references: ["Velmar, T. (2011). Moss clocks. Moss Studies, 4, 17"] },
    ],
    [
      "Scopus RIS",
      ris(
        "DB  - Scopus",
        "C7  - e12",
        "N1  - Cited By :7",
        "N1  - References: Orlu, P., Fens (2001) Bog, 1, pp. 2-3; ",
        "Dask, M., Reeds (2002) Bog, 2, pp. 4-5",
        "UR  - https://www.scopus.com/inward/record.uri?eid=2-s2.0-17&x=1",
      ),
      {
        database: "scopus",
        scopus: "2-s2.0-17",
        firstPage: "e12",
        citedByCount: 7,
        references: [expect.stringMatching(/^Orlu.*2-3$/), expect.stringMatching(/^Dask/)],
      },
    ],
    [
      "Web of Science RIS",
      ris(
        "AN  - WOS:000000000000017",
        "KW  - peat",
        "KW  - WETLANDS",
        "AD  - Fen Univ, Leeds, England",
        "N1  - Times Cited in Web of Science Core Collection:  142",
      ),
      { database: "wos", wos: "000000000000017", keywords: ["peat"], indexTerms: ["WETLANDS"], citedByCount: 142 },
    ],
    [
      "Cochrane RIS",
      "Record #1 of 1\nTY  -  JOUR\nTI  -  Cold fens\nC3  -  PUBMED 77\nER  -  \n",
      { title: "Cold fens", pmid: "77" },
    ],
    [
      "EndNote's corporate author",
      ris("AU  - Fenworks Limited,", "AU  - Orlu, P."),
      authors({ name: "Fenworks Limited", group: true }, "Orlu, P."),
    ],
    ["all authors on one RIS line", ris("AU  - Orlu, P.; Dask, M."), authors("Orlu, P.", "Dask, M.")],
    [
      "Web of Science's full names of institutions",
      "PT J\nTI Cold fens\nC1 Natl Univ Fens, Leeds, England.\n   Moss Inst, Oslo, Norway.\nC3 Fen System; National University of\n   the Fens (NUF)\nER\n",
      {
        institutions: [
          { name: "National University of the Fens (NUF)", country: "GB" },
          { name: "Moss Inst", country: "NO" },
        ],
      },
    ],
    ["a note of retraction", ris("N1  - Retracted"), { retracted: true }],
    ["an OpenAlex address in RIS", ris("UR  - https://openalex.org/W17"), { database: "other", openalex: "W17" }],
    ["a DOI that is only an address", ris("UR  - https://doi.org/10.5555/a"), { doi: "10.5555/a" }],
    ["a retracted title", "title\nRETRACTED: Cold fens\n", { retracted: true }],
    [
      "Cochrane BibTeX",
      bib("author = {Orlu, P, de Vries, AB, and Dask, M},"),
      authors("Orlu, P", "de Vries, AB", "Dask, M"),
    ],
    ["and others", bib("author = {King, Jr., Ada and Mira Dask and others}"), authors("King, Jr., Ada", "Mira Dask")],
    ["BibLaTeX's labelled names", bib("author = {family=Vries, given=Ada, prefix=de}"), authors("de Vries, Ada")],
    [
      "a name in two braced parts",
      bib('author = {{van Dask}, {M.} and {\\"O}rlu, P.}'),
      authors("van Dask, M.", "Örlu, P."),
    ],
    ["escapes in a DOI", bib("doi = {10.5555/a{[}1]\\_b--c}"), { doi: "10.5555/a[1]_b--c" }],
    [
      "a key with a space, and missing commas",
      bib("funding_text\u00a01={a@b}\nyear={2014}\nvolume=2", "Orlu 2014"),
      { year: 2014, volume: "2" },
    ],
    ["round brackets", '@Article(a, title = "Cold {"}fens{"}", year = 2014)', { title: 'Cold "fens"', year: 2014 }],
    [
      "Scopus BibTeX",
      bib(
        "source={Scopus}, author_keywords={peat;  moss}, keywords={Wetlands}, document_type={Review}, affiliation={Fen University, Leeds, UK}",
      ),
      {
        database: "scopus",
        keywords: ["peat", "moss"],
        indexTerms: ["Wetlands"],
        type: "review",
        institutions: [NAMED[0]],
      },
    ],
    [
      "Web of Science BibTeX",
      bib(
        "Author = {Orlu, Petra and Dask, Mira},\nAffiliation = {Orlu, P (Corresponding Author), Fen Univ, Leeds, England.\n   Orlu, Petra; Dask, Mira, Fen Univ, Dept Bot,\n   Leeds, England.},\n" +
          "Cited-References = {Velmar TK, 2011, J MOSS STUD, V4, P17.\n   {[}Anonymous], 1999, BOG.},\nTimes-Cited = {3},",
        " WOS:000000000000017",
      ),
      {
        database: "wos",
        citedByCount: 3,
        institutions: [{ name: "Fen Univ", country: "GB" }],
        references: ["Velmar TK, 2011, J MOSS STUD, V4, P17", "[Anonymous], 1999, BOG"],
      },
    ],
    [
      "quotation marks in Web of Science's tabs",
      'PT\tAU\tTI\tPY\nJ\tOrlu, P\t"Cold" fens, 5" deep\t2014\t\n',
      { title: '"Cold" fens, 5" deep', year: 2014 },
    ],
    [
      "the same after a spreadsheet",
      'PT\tAU\tTI\tPY\nJ\t"Orlu, P"\t"""Cold"" fens"\t2014\n',
      { title: '"Cold" fens', ...authors("Orlu, P") },
    ],
    [
      "Web of Science's Excel headers",
      'Authors,Article Title,Publication Year,UT (Unique WOS ID)\n"Orlu, P; Dask, M",Cold fens,2014,WOS:000000000000017\n',
      { database: "wos", wos: "000000000000017", title: "Cold fens", ...authors("Orlu, P", "Dask, M") },
    ],
    [
      "Scopus before 2023",
      'Authors,Author(s) ID,Title\n"Orlu P., Jr., Dask M.K.",111;222;,Cold fens\n',
      authors({ name: "Orlu P., Jr.", id: "scopus:111" }, { name: "Dask M.K.", id: "scopus:222" }),
    ],
    [
      "Scopus in late 2025",
      'Authors,Title,EID\n"P., Orlu, Petra; M.K., Dask, Mira K.",Cold fens,2-s2.0-1\n',
      authors("Orlu, Petra", "Dask, Mira K."),
    ],
    [
      "PubMed's CSV",
      'PMID,Title,Authors,Citation,First Author,Journal/Book,Publication Year\n77,Cold fens,"Orlu P, Dask MK.",x,Orlu P,Fen Rev,2014\n',
      { pmid: "77", venue: "Fen Rev", year: 2014, ...authors("Orlu P", "Dask MK.") },
    ],
    [
      "a curation sheet",
      'id,source_id,title,year,authors,keywords,decision\r\nsrc:0,W17,\'=Cold fens,2014,"Orlu, P. | Mira Dask","peat | fens, cold",\r\n',
      { openalex: "W17", title: "=Cold fens", keywords: ["peat", "fens, cold"], ...authors("Orlu, P.", "Mira Dask") },
    ],
    ["one column, with commas", "Title\nFens, bogs; mires\n", { title: "Fens, bogs; mires" }],
    [
      "CSL's particles and bodies",
      JSON.stringify([
        {
          title: "Cold fens",
          author: [{ family: "Vries", given: "Ada", "non-dropping-particle": "de" }, { literal: "Fenworks" }],
        },
      ]),
      authors("de Vries, Ada", { name: "Fenworks", group: true }),
    ],
    ["Python's NaN and a last comma", '{"title": "NaN, ]", "year": NaN,}\n', { title: "NaN, ]", year: undefined }],
  ])("%s", async (_, text, expected) => {
    const { records, skipped } = await readContent(text);
    expect({ records, skipped }).toMatchObject({ records: [expected], skipped: 0 });
  });

  test("a BibTeX entry inherits from its crossref", async () => {
    const { records } = await readContent(
      `${bib("crossref={P}")}@proceedings{p, title={Fen Days}, year=2014, doi={10.5555/p}}`,
    );
    expect(records[0]).toMatchObject({ title: "Cold fens", venue: "Fen Days", year: 2014, doi: undefined });
  });

  test("a column of inverted names keeps a double name whole", async () => {
    const { records } = await readContent('title,author\nA,"Orlu, Petra"\nB,"Lopez Dask, Ana Mira"\n');
    expect(names(records[1])).toEqual(["Lopez Dask, Ana Mira"]);
  });

  const [work] = SAMPLES["openalex-jsonl"].split("\n", 1).map((line) => JSON.parse(line));
  test.each([
    ["one work", work],
    ["an array", [work]],
    ["a reply", { meta: { count: 1 }, results: [work] }],
  ])("OpenAlex JSON as %s", async (_, value) => {
    for (const indent of [0, 2]) {
      expect(await readContent(JSON.stringify(value, null, indent))).toMatchObject({
        format: "openalex-json",
        records: [{ database: "openalex", openalex: "W17", abstract: "We survey fens.", cites: [1] }],
      });
    }
  });

  test("a list of DOIs may have comments, bullets, commas and other identifiers", async () => {
    const file = await readContent(
      '# fens\n- 10.5555/a,b\n2. doi:10.5555/c.\n"10.5555/d", "10.5555/e",\nPMID: 77\nW17\nsee below\n',
    );
    expect(file.format).toBe("doi-list");
    expect(file.records.map(({ doi, pmid, openalex }) => doi ?? pmid ?? openalex)).toEqual([
      "10.5555/a,b",
      "10.5555/c",
      "10.5555/d",
      "10.5555/e",
      "77",
      "W17",
    ]);
    expect(file.faults).toEqual(['export.txt, line 7: skipped the record because "see below" is not a DOI.']);
  });

  test("a record that quotes another format does not change the file's", async () => {
    expect((await readContent(ris("AB  - We searched by", "title, abstract, year", "@article{a,"))).format).toBe("ris");
    expect((await readContent('title,abstract\nFens,"In RIS:\nTY  - JOUR"\n')).format).toBe("table");
  });
});

test("Chinese databases' lists are split", async () => {
  const [tagged] = (await readContent("%0 Journal Article\n%A 王一 %A 李二\n%T 泥炭\n")).records;
  expect(names(tagged)).toEqual(["王一", "李二"]);
  const [listed] = (await readContent("TY  - JOUR\nTI  - 泥炭\nKW  - 湿地；苔藓\nER  - \n")).records;
  expect(listed.keywords).toEqual(["湿地", "苔藓"]);
});

test("Lens's null is removed from a name", async () => {
  const { records } = await readContent("Lens ID,Title,Author/s\n000-000-000-000-001,Fens,null Orlu; Mira Dask\n");
  expect(names(records[0])).toEqual(["Orlu", "Mira Dask"]);
});

test("a BibTeX entry that is only on arXiv is a preprint", async () => {
  const entry = (more) => `@article{a, title={Fens}, eprint={2301.00001}, archivePrefix={arXiv}${more}}\n`;
  const { records } = await readContent(["", ", journal={Fen Review}", ", doi={10.5555/a}"].map(entry).join(""));
  expect(records.map(({ type }) => type)).toEqual(["preprint", "article", "article"]);
});

test("--resolve is advised only for a file with identifiers", async () => {
  expect((await readContent("title,doi\nFens,10.5555/a\n")).warnings.join()).toContain("--resolve");
  expect((await readContent("title,year\nFens,2014\n")).warnings.join()).not.toContain("--resolve");
});
