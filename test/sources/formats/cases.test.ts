// Traits of real exports that are easy to misread: first a whole file for each, then the same trait in other formats.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BIBTEX } from "../../../src/exports/records/bibtex.js";
import { CSL_JSON } from "../../../src/exports/records/csl-json.js";
import { JSON_LINES } from "../../../src/exports/records/jsonl.js";
import { RIS } from "../../../src/exports/records/ris.js";
import { detectFormat } from "../../../src/sources/formats/index.js";

const readEntries = (text) => [...detectFormat(text).read(text)];
const read = (text) => readEntries(text).map(({ record }) => record);
const loadCase = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url), "utf8");
const people = (...names) => names.map((name) => ({ name }));
const write = ({ format, start = "", end = "" }, record) => start + format({ id: "a", key: "a", record }) + end;

test.each([
  ["affiliations-lost.ris", { institutions: [{ country: "NO" }, { country: "SE" }] }],
  ["after-er.ris", { abstract: "About moss.", authors: people("Petra Orlu") }, { abstract: "About sedges." }],
  ["doi-tail.ris", { doi: "10.5555/fen.1" }, { doi: "10.5555/fen.1" }],
  [
    "double-bar.csv",
    { indexTerms: ["Humans", "Female", "Bryophyta", "Wetlands", "Soil"], authors: people("Orlu P", "Dask M") },
  ],
  [
    "entity-authors.csv",
    { authors: people("Petra Orlú", "Mira Gündask", "Tom Velmar"), keywords: ["moss", "care & repair", "sensors"] },
  ],
  ["markup.ris", { abstract: "Fens are drained. Moss cover fell." }],
  ["name-lists.csv", { authors: people("Orlu, Petra", "Dask, Mira", "Velmar, Tom") }],
  ["one-author-split.ris", { authors: people("C. Orlu, Petra") }],
  ["placeholder.ris", { authors: people("Orlu"), abstract: undefined, keywords: [] }],
  [
    "pubmed-old-csv.csv",
    {
      authors: people("Orlu P", "Dask M"),
      year: 2019,
      venue: "Fen Rev",
      doi: "10.5555/fen.1",
      pmid: "90000001",
      volume: "4",
    },
  ],
  [
    "refworks-tab.tsv",
    { title: "Moss cover on drained fens", authors: people("Orlu, Petra", "Dask, Mira"), venue: "Fen Review" },
  ],
  ["ris-a1-au.ris", { authors: people("Orlu, P.", "Dask, M.", "Velmar, T.") }],
  [
    "scopus-text.txt",
    {
      year: 2024,
      authors: people("Orlu, Petra", "Dask, Mira"),
      doi: "10.5555/fen.1",
      abstract: "Moss cover fell.",
      institutions: [{ name: "Aldor University" }],
    },
  ],
  [
    "springer-names.csv",
    { authors: people("Petra Xu", "Mira Dask", "Tom Li", "Ida Aske") },
    { authors: people("Petra Orlu", "MinHo Dask", "Tom Velmar") },
  ],
  [
    "wos-local-title.txt",
    { year: 2020 },
    { title: "Корни осоки во влажной почве", authors: people("Даск, М."), venue: "Вестник болот" },
  ],
  [
    "zoorec.txt",
    {
      authors: [{ name: "Orlu, Petra N.", affiliations: ["Univ Aldor"] }, { name: "Dask, Mira" }],
      institutions: [{ name: "Univ Aldor", country: "US" }],
      firstPage: "134",
      lastPage: "141",
    },
  ],
  ["title-math.bib", { title: "A 3/2-approximation for ditch routing" }],
])("%s", (name, ...records) => {
  const entries = readEntries(loadCase(name));
  expect(entries).toMatchObject(records.map((record) => ({ record, warnings: [] })));
});

test.each([
  ["braced-family-name.bib", "author = {Solano Quirce, Ana Mira and Orlu, Petra}"],
  ["edited-book.bib", "editor = {Dask, Mira and Orlu, Petra}"],
  ["protected-capitals.bib", "title = {Sedge growth in {Baltic} fens near {Velm}}"],
])("%s is exported with %s", (name, field) => {
  expect(write(BIBTEX, read(loadCase(name))[0])).toContain(field);
});

/** For each format, a record with a title and the given fields. */
const FORMATS = {
  ris: (f) =>
    `TY  - JOUR\nTI  - ${f.title}\nAU  - ${f.authors}\nAB  - ${f.abstract}\nKW  - ${f.keywords}\nDO  - ${f.doi}\nER  - \n`,
  table: (f) =>
    `title\tauthors\tabstract\tkeywords\tdoi\n${f.title}\t${f.authors}\t${f.abstract}\t${f.keywords}\t${f.doi}\n`,
  endnote: (f) =>
    `%0 Journal Article\n%T ${f.title}\n%A ${f.authors}\n%X ${f.abstract}\n%K ${f.keywords}\n%R ${f.doi}\n`,
  refworks: (f) =>
    `RT Journal Article\nT1 ${f.title}\nA1 ${f.authors}\nAB ${f.abstract}\nK1 ${f.keywords}\nDO ${f.doi}\n`,
  bibtex: (f) =>
    `@article{a, title={${f.title}}, author={${f.authors}}, abstract={${f.abstract}}, keywords={${f.keywords}}, doi={${f.doi}}}`,
  jsonl: (f) => `${JSON.stringify(f)}\n`,
};

describe.each(Object.entries(FORMATS))("in %s", (_, format) => {
  test.each([
    [{ doi: "10.5555/fen.1     LK  - https://library.example/?id=doi:10.5555%2Ffen.1" }, { doi: "10.5555/fen.1" }],
    [{ doi: "10.5555/fen.1. Epub 2019 Jan 5." }, { doi: "10.5555/fen.1" }],
    [{ keywords: "moss||peat, wet" }, { keywords: ["moss", "peat, wet"] }],
    [{ keywords: "care &amp; repair; caf&#233;" }, { keywords: ["care & repair", "café"] }],
    [{ authors: "Orl&#250;, Petra; G&uuml;ndask, Mira" }, { authors: people("Orlú, Petra", "Gündask, Mira") }],
    [
      { authors: "Orlu, Petra; Dask, Mira & Velmar, Tom" },
      { authors: people("Orlu, Petra", "Dask, Mira", "Velmar, Tom") },
    ],
    [{ authors: "P. Orlu, M. Dask and T. Velmar" }, { authors: people("P. Orlu", "M. Dask", "T. Velmar") }],
    [{ authors: "王娜,谢进" }, { authors: people("王娜", "谢进") }],
    [{ authors: "王娜, 谢进" }, { authors: people("王娜", "谢进") }],
    [{ authors: "山田, 太郎" }, { authors: people("山田, 太郎") }],
    [
      { authors: "Solano Quirce, Ana Mira; Orlu, Petra" },
      { authors: people("Solano Quirce, Ana Mira", "Orlu, Petra") },
    ],
    [{ authors: "C. Orlu, Petra" }, { authors: people("C. Orlu, Petra") }],
    [{ authors: "Orlu, Petra* (orlu@example.org)" }, { authors: people("Orlu, Petra") }],
    [{ authors: "Null, Gary; null, null; Orlu, NA" }, { authors: people("Null, Gary", "Orlu, NA") }],
    [{ authors: "NCT09000001" }, { authors: [], registryNumbers: ["NCT09000001"] }],
    [
      { abstract: "N/A", keywords: "n/a; Na" },
      { abstract: undefined, keywords: ["Na"] },
    ],
    [
      { abstract: "Registered as ISRCTN12345678 and NCT 09000001." },
      { registryNumbers: ["ISRCTN12345678", "NCT09000001"] },
    ],
    [
      { abstract: '<div class="a"><span lang="en">If p < 0.05, <5 mm or a<b and c>d</span></div>' },
      { abstract: "If p < 0.05, <5 mm or a<b and c>d" },
    ],
    [{ title: "The <div> element" }, { title: "The <div> element" }],
    [{ title: "\u001b[1;32mCold\u001b[0m fens" }, { title: "Cold fens" }],
    [{ title: "10<sup>3</sup> m<sup>2</sup> of the 1<sup>st</sup> fen" }, { title: "10^3 m2 of the 1st fen" }],
    [
      { title: "<mml:math><mml:mfrac><mml:mn>3</mml:mn> <mml:mn>2</mml:mn></mml:mfrac></mml:math> fens" },
      { title: "3/2 fens" },
    ],
  ])("%j", (fields, expected) => {
    const text = format({ title: "Cold fens", authors: "", abstract: "", keywords: "", doi: "", ...fields });
    expect(read(text)).toMatchObject([expected]);
  });
});

test.each([
  ["$10^{3}$, 10$^{-3}$ and 2\\textsuperscript{n}", "10^3, 10^-3 and 2^n"],
  ["$\\frac12$, $1\\tfrac{1}{2}$ and $\\frac{n+1}{\\sqrt{2}}$", "1/2, 1 1/2 and (n+1)/(√2)"],
  ["$3 \\over 2$ and $\\binom{5}{2}$", "3/2 and C(5, 2)"],
  ["CO$_2$ and $^{13}$C at 5$^\\circ$", "CO2 and 13C at 5°"],
])("the formulas in %s keep their value", (title, expected) => {
  expect(read(`@article{a, title={${title}}}`)[0].title).toBe(expected);
});

test("a title's protected words are those in braces that are not a command's", () => {
  const [record] = read('@article{a, title={{B}altic \\emph{Carex} in {New Velm} and {\\"O}land, {DNA}}}');
  expect(record.protectedWords).toEqual(["Baltic", "New", "Velm"]);
});

test.each([
  ["Richard DeFranciscoShu Cho", ["Richard DeFrancisco", "Shu Cho"]],
  ["XueJun YangQuoc LeIan McLeod", ["XueJun Yang", "Quoc Le", "Ian McLeod"]],
  ["Ana DiCaprio Orlu", ["Ana DiCaprio Orlu"]],
])("%s is split into its people", (cell, names) => {
  expect(read(`title,authors\nCold fens,${cell}\n`)[0].authors).toEqual(people(...names));
});

test("Scopus's plain text is read with no-break spaces", () => {
  const text = loadCase("scopus-text.txt");
  expect(read(text.replaceAll(" ", "\u00a0"))).toEqual(read(text));
});

test("a double family name stays whole in a column of mixed lists", () => {
  const cells = [
    "Solano Quirce, Ana Mira",
    "de Vries, Ada; Dask, Mira & Velmar, Tom",
    "王娜,谢进",
    "Petra Orlu and Mira Dask",
  ];
  const records = read(`title,authors\n${cells.map((cell) => `Fens,"${cell}"\n`).join("")}`);
  expect(records.map(({ authors }) => authors.length)).toEqual([1, 3, 2, 2]);
});

test("one RIS line may list full names", () => {
  const [{ authors }] = read("TY  - JOUR\nTI  - Fens\nAU  - Petra Orlu, Mira Dask and Tom Velmar\nER  - \n");
  expect(authors).toEqual(people("Petra Orlu", "Mira Dask", "Tom Velmar"));
});

test("Scopus's BibTeX is not taken for its plain text, which begins alike", () => {
  expect(detectFormat("Scopus\nEXPORT DATE: 5 May 2024\n\n@ARTICLE{a,\ntitle={Fens}}\n").name).toBe("bibtex");
});

test("authors listed under both AU and A1 count once", () => {
  expect(read("TY  - JOUR\nTI  - Fens\nAU  - Orlu, Petra\nA1  - Orlu, P.\nER  - \n")[0].authors).toEqual(
    people("Orlu, Petra"),
  );
});

test("tags before TY stay with their own record where every record is written so", () => {
  const text = ["Fens", "Bogs"].map((title) => `AB  - On ${title}.\nTY  - JOUR\nTI  - ${title}\nER  - \n`).join("");
  expect(read(text).map(({ abstract }) => abstract)).toEqual(["On Fens.", "On Bogs."]);
});

describe("a filled field that was not read gets a warning", () => {
  test.each([
    [
      "doi,year,Name of the title\n10.5555/a,2014,Cold fens\n",
      /no title: the column "Name of the title".*rename it to title/,
    ],
    ["title,year,Written by\nCold fens,2014,Orlu P\n", /no authors: the column "Written by"/],
    ["title,authors,Year of study\nCold fens,Orlu P,2014\n", /no year: the column "Year of study"/],
    ["title,year,Identifier\nCold fens,2014,10.5555/a\n", /no DOI: the column "Identifier"/],
    ["title,year,PubMed no.\nCold fens,2014,30000001\n", /no PMID: the column "PubMed no."/],
    ["TY  - JOUR\nTI  - Cold fens\nYR  - 2014\nER  - \n", /no year: the tag "YR"/],
    ["@article{a, title={Cold fens}, autor={Orlu, P.}}", /no authors: the field "autor"/],
    ['{"title":"Cold fens","release_year":2014}\n', /no year: the key "release_year"/],
  ])("%j", (text, warning) => {
    expect(readEntries(text)[0].warnings).toEqual([expect.stringMatching(warning)]);
  });

  test("and is named when the record is skipped for want of it", () => {
    expect(readEntries("doi,year,Headline\n,2014,Cold fens\n")[0].fault).toMatch(/no title: the column "Headline"/);
  });

  test("but fields about something else get none", () => {
    const text =
      "doi,Source title,Date added,Author count,Book DOI,Author keywords\n10.5555/a,Fen Review,2024-01-05,3,10.5555/b,peat\n";
    expect(readEntries(text)[0].warnings).toEqual([]);
  });
});

describe("who is where", () => {
  const LINKED = {
    authors: [{ affiliations: ["Fen University"] }, { affiliations: ["Fen University", "Moss Institute"] }],
    addresses: [expect.stringMatching(/^Fen University, Leeds/), expect.stringMatching(/^Moss Institute, Oslo/)],
  };
  const CORRESPONDING = { corresponding: { name: expect.stringMatching(/^Dask/), country: "NO" } };
  const [FEN, MOSS] = ["Fen University, Leeds, England", "Moss Institute, Oslo, Norway"];

  test.each([
    [
      "Web of Science",
      `PT J\nAF Orlu, Petra\n   Dask, Mira\nTI Fens\nC1 [Orlu, Petra; Dask, Mira] ${FEN}.\n   [Dask, Mira] ${MOSS}.\nRP Dask, M (corresponding author), ${MOSS}.\nER\n`,
      CORRESPONDING,
    ],
    [
      "its BibTeX",
      `@article{WOS:000000000000017, Author={Orlu, Petra and Dask, Mira}, Title={Fens},\nAffiliation={Dask, M (Corresponding Author), ${MOSS}.\n Orlu, Petra; Dask, Mira, ${FEN}.\n Dask, Mira, ${MOSS}.}}`,
      CORRESPONDING,
    ],
    [
      "Scopus",
      `Authors,Title,Affiliations,Authors with affiliations,Correspondence Address\nOrlu P.; Dask M.,Fens,"${FEN}; ${MOSS}","Orlu P., ${FEN}; Dask M., ${FEN}, ${MOSS}","M. Dask; ${MOSS}; email: m@example.org"\n`,
      CORRESPONDING,
    ],
    [
      "Embase",
      `Title,Author Names,Author Addresses,Correspondence Address,PUI\nFens,"Orlu P., Dask M.","(Orlu P., p@example.org; Dask M.) ${FEN}. , (Dask M.) ${MOSS}.","M. Dask, ${MOSS}. Email: m@example.org",L1\n`,
      CORRESPONDING,
    ],
    [
      "Dimensions",
      `Title,Authors,Authors (Raw Affiliation),Corresponding Authors,Dimensions URL\nFens,"Orlu, P.; Dask, M.","Orlu, P. (${FEN}); Dask, M. (${FEN}; ${MOSS})",,\n`,
      {},
    ],
    [
      "MEDLINE",
      `PMID- 1\nTI  - Fens\nFAU - Orlu, Petra\nAD  - ${FEN}.\nFAU - Dask, Mira\nAD  - ${FEN}.\nAD  - ${MOSS}.\n`,
      {},
    ],
    [
      "Crossref",
      JSON.stringify({
        DOI: "10.5555/a",
        author: [
          { family: "Orlu", affiliation: [{ name: FEN }] },
          { family: "Dask", affiliation: [{ name: FEN }, { name: MOSS }] },
        ],
      }),
      {},
    ],
  ])("in %s", (_, text, more) => {
    expect(read(text)).toMatchObject([{ ...LINKED, ...more }]);
  });

  test("in OpenAlex", () => {
    const moss = {
      id: "https://openalex.org/I2",
      display_name: "Moss Institute",
      ror: "https://ror.org/012345678",
      country_code: "NO",
    };
    const work = {
      id: "https://openalex.org/W1",
      authorships: [
        {
          author: { display_name: "Mira Dask" },
          institutions: [moss],
          is_corresponding: true,
          raw_affiliation_strings: [MOSS],
        },
      ],
      primary_location: {
        landing_page_url: "https://doi.org/10.5555/a",
        pdf_url: "javascript:alert(1)",
        source: { issn: ["1234-5679"] },
      },
      best_oa_location: { landing_page_url: "https://fen.example/a" },
    };
    expect(read(JSON.stringify(work))[0]).toMatchObject({
      authors: [{ affiliations: ["Moss Institute"] }],
      institutions: [{ ror: "012345678" }],
      corresponding: { name: "Mira Dask", address: MOSS, country: "NO" },
      issn: ["1234-5679"],
      url: "https://fen.example/a",
      pdfUrl: undefined,
    });
  });
});

describe("a chapter's further fields", () => {
  const [chapter] = read(
    "TY  - CHAP\nTI  - Fens\nA2  - Dask, Mira\nSN  - 978-1-4503-3146-3; 1234567X (ISSN)\nSE  - 3\nAD  - Moss Institute, Oslo, Norway\n" +
      "UR  - file:///fens.html\nUR  - https://fen.example/a\nL1  - https://fen.example/a.pdf\nC4  - NCT09000001\nER  - \n",
  );
  const SHARED = { editors: people("Dask, Mira"), issn: ["1234-567X"], url: "https://fen.example/a" };
  const MORE = {
    pdfUrl: "https://fen.example/a.pdf",
    registryNumbers: ["NCT09000001"],
    addresses: ["Moss Institute, Oslo, Norway"],
  };

  test.each([
    ["RIS", RIS, { ...MORE, chapter: "3" }],
    ["BibTeX", BIBTEX, { pdfUrl: MORE.pdfUrl, chapter: "3" }],
    ["CSL-JSON", CSL_JSON, { chapter: "3" }],
    ["JSON Lines", JSON_LINES, MORE],
  ])("come back from a %s export", (_, writer, more) => {
    expect(read(write(writer, chapter))).toMatchObject([{ ...SHARED, ...more }]);
  });
});
