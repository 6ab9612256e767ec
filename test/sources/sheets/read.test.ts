import { describe, expect, it } from "vitest";
import { readSheet } from "../../../src/sources/sheets/read.js";
import { put, scratch } from "../../support/folders.js";

const folder = scratch();
const read = async (content) => (await readSheet(put(folder, "sheet.csv", content))).rows;
const statusesIn = async (content) => (await read(content)).map(({ status }) => status);

describe("a screening sheet", () => {
  it.each([
    [
      "accepted",
      ["accepted", "Accept ", "INCLUDE", "included", "yes", "y", "1", "1.0", "1,00", "1E+00", "TRUE", "Sí", "WAHR"],
    ],
    ["rejected", ["rejected", "Exclude", "excluded", "no", "N", "0", "0.0", "FALSE", "não"]],
    ["candidate", ["undecided", "Maybe", "", "?", "yes?", "-", "-1", "NA", "candidate"]],
  ])("reads every spelling of %s", async (status, cells) => {
    const rows = cells.map((cell) => `W1;${cell}\n`).join("");
    expect(await statusesIn(`id;decision\n${rows}`)).toEqual(cells.map(() => status));
  });

  const text =
    'Reason;Decision;Title;DOI\r\nÉtude “hors” sujet;no;"Fens; a survey";https://doi.org/10.5555/FEN.26\r\n;;;\r\n';
  it.each([
    ["UTF-8 with sep=", `\ufeffsep=;\r\n${text}`],
    ["windows-1252", Buffer.from(text.replace("“", "\x93").replace("”", "\x94"), "latin1")],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["a title above the header", `Round one;;;\r\n\r\n${text}`],
  ])("comes back as %s", async (_, content) => {
    expect(await read(content)).toMatchObject([
      { names: ["10.5555/fen.26"], title: "Fens; a survey", status: "rejected", reason: "Étude “hors” sujet" },
    ]);
  });

  it("takes a bare number for a PMID only under that heading", async () => {
    const rows = await read("id,pmid,decision\n17,,yes\n18,2345.0,yes\n");
    expect(rows.map(({ names }) => names)).toEqual([[], ["2345"]]);
  });

  it("ignores a stage or label column that is the user's own", async () => {
    expect(await read("doi,stage,label,decision\n10.5555/a,IIIb,methods,yes\n")).toMatchObject([
      { status: "accepted", stage: null },
    ]);
  });

  it.each([
    ['id,note,decision\nW1,"two\nlines",yes\nW2,,acepted\nW3,,2\n', /row 3: "acepted" is not a decision; row 4: "2"/],
    ["id,title,decision\nW1,Fens, a survey,yes\n", /row 2: it has 4 cells under 3 headers/],
    ['id,title,decision\nW1,"Fens,yes\n', /row 2: a quotation mark is never closed/],
    ["id,decision,included\nW1,yes,0\n", /row 2: one column accepts/],
    ["id,decision,revision,stage\nW1,yes,0,abstract\n", /row 2: its stage is none of/],
    ["id,tags,decison\nW1,fen,yes\n", /no column of decisions/],
    ["id,title\nW1,Fens\n", /no column of decisions/],
    ["author,decision\nOrlu,yes\n", /no header that names papers/],
    ["TY  - JOUR\nTI  - Fens\nER  - \n", /RIS without the decisions/],
    ["PK\x03\x04 xl/workbook.xml", /a damaged workbook/],
    ["", /is empty/],
  ])("refuses %j", async (content, message) => {
    await expect(read(content)).rejects.toMatchObject({ code: "DATA_ERROR", message: expect.stringMatching(message) });
  });
});

describe("a screening tool's export", () => {
  it("reads ASReview's label over the decision that it was given", async () => {
    const rows = await read(
      "record_id,id,decision,revision,asreview_label,asreview_note\n0,W1,undecided,0,1,Good\n1,W2,accepted,3,0,\n2,W3,undecided,0,,\n",
    );
    expect(rows).toMatchObject([
      { names: ["W1"], status: "accepted", note: "Good" },
      { status: "rejected", revision: 3 },
      { status: "candidate" },
    ]);
  });

  it.each(["included", "label", "final_included", "label_included"])("reads the label under %s", async (column) => {
    expect(await statusesIn(`title,${column}\nA,1\nB,0\nC,\n`)).toEqual(["accepted", "rejected", "candidate"]);
  });

  it("reads ASReview's RIS", async () => {
    const record = (doi, ...notes) =>
      `TY  - JOUR\nTI  - Fens\nDO  - ${doi}\n${notes.map((note) => `N1  - ${note}\n`).join("")}ER  - \n\n`;
    const ris =
      record("10.5555/a", "Read twice", "ASReview_relevant") +
      record("10.5555/b", "ASReview_irrelevant") +
      record("10.5555/c", "ASReview_not_seen");
    expect(await read(ris)).toMatchObject([
      { names: ["10.5555/a"], status: "accepted", note: "Read twice" },
      { status: "rejected", note: null },
      { status: "candidate" },
    ]);
  });

  it.each([
    [["Export Date: 3 May 2024\nASReview_relevant"], "accepted", "Export Date: 3 May 2024"],
    [["<p>ASReview_irrelevant</p>"], "rejected", null],
    [["ASReview_irrelevant", "ASReview_validate_relevant"], "rejected", null],
    [["ASReview_validate_irrelevant", "ASReview_not_seen"], "candidate", null],
  ])("finds ASReview's label in the notes %j", async (notes, status, note) => {
    const ris = `TY  - JOUR\nTI  - Fens\n${notes.map((line) => `N1  - ${line}\n`).join("")}ER  - \n`;
    expect(await read(ris)).toMatchObject([{ status, note }]);
  });

  it("keeps the newest of ASReview's exported notes", async () => {
    const rows = await read("title,included,exported_notes_1,exported_notes_2\nA,1,good design,\nB,0,old,new\n");
    expect(rows.map(({ note }) => note)).toEqual(["good design", "new"]);
  });

  it("reads a Rayyan row's DOI without its tail, and a reason that two reviewers gave once", async () => {
    const notes = `RAYYAN-INCLUSION: {""Ana""=>""Excluded"", ""Bo""=>""Excluded""} | RAYYAN-EXCLUSION-REASONS: wrong outcome,wrong outcome`;
    expect(
      await read(`key,title,notes,doi\nr-1,Fens,"${notes}",10.5555/fen.1  LK  - https://library.example/a\n`),
    ).toMatchObject([{ doi: "10.5555/fen.1", status: "rejected", reason: "wrong outcome" }]);
  });

  it("reads Rayyan's notes, where doubt or disagreement is undecided", async () => {
    const notes = [
      'Cited by: 3 | RAYYAN-INCLUSION: {"Ana"=>"Included", "Bo"=>"Included"} | RAYYAN-LABELS: fens',
      'RAYYAN-INCLUSION: {"Ana"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: no control group,too short',
      'RAYYAN-INCLUSION: {"Ana"=>"Included", "Bo"=>"Excluded"}',
      'RAYYAN-INCLUSION: {"Ana"=>"Maybe"}',
      "Included in the 2019 review",
    ];
    const rows = notes.map((note, at) => `rayyan-${at},Fens ${at},2020,"${note.replaceAll('"', '""')}",\n`);
    expect(
      (await read(`key,title,year,notes,doi\n${rows.join("")}`)).map(({ status, reason }) => [status, reason]),
    ).toEqual([["accepted", null], ["rejected", "no control group,too short"], ...Array(3).fill(["candidate", null])]);
  });
});
