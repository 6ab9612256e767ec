import { symlinkSync, truncateSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readRecordFiles } from "../../../src/sources/files/read.js";
import { MAX_FILE_BYTES, MAX_RECORD_SIZE } from "../../../src/sources/formats/limits.js";
import { put, scratch } from "../../support/folders.js";
import { SAMPLES } from "../formats/samples.js";
import { readContent, readPaths } from "./support.js";

const dataErrorWith = (message) => ({ code: "DATA_ERROR", message: expect.stringMatching(message) });
const ris = (title) => `TY  - JOUR\nTI  - ${title}\nER  - \n`;

describe("a bad record is skipped alone, keeps its position and is reported with its line", () => {
  test.each([
    ["RIS without a title", `${ris("A")}TY  - JOUR\nER  - \n${ris("C")}`, /line 4: .*no title/],
    [
      "BibTeX with a brace too few",
      "@misc{a,title={A}}\n@misc{b,\ntitle={B,\n}\n@misc{c,title={C}}",
      /line 2: .*braces/,
    ],
    [
      "BibTeX with a brace too many",
      "@misc{a,title={A}}\n@misc{b,\ntitle={B}},\nyear={2014}\n}\n@misc{c,title={C}}",
      /line 2: .*braces/,
    ],
    ["an unclosed quotation mark", 'title,year\nA,2011\n"B,2012\n"C",2013\n', /line 3: .*quotation mark/],
    ["a cell too many", 'title,abstract\nA,"two\nlines"\nB,cold, wet\nC,\n', /line 4: .*3 cells under 2 headers/],
    ["a row of totals", "title,cited by\nA,1\nTotal,1\nC,\n", /line 3: .*totals/],
    ["a broken JSON line", '{"title":"A"}\n{"title":\n{"title":"C"}\n', /line 2: .*not valid JSON/],
    ["a broken CSL item", '[\n{"title":"A"},\n{"title" "B"},\n{"title":"C"}\n]', /line 3: .*not valid JSON/],
    ["a record over the limit", ris("A") + ris("B".repeat(MAX_RECORD_SIZE + 1)) + ris("C"), /line 4: .*limit of 8 MB/],
  ])("%s", async (_, text, warning) => {
    expect(await readContent(text)).toMatchObject({
      records: [{ title: "A" }, { title: "C" }],
      indexes: [1, 3],
      skipped: 1,
      faults: [expect.stringMatching(warning)],
    });
  });
});

test.each([
  ["FN Clarivate\nPT J\nTI Cold fens\nPY 20", /line 2: .*no closing ER/],
  ["PMID- 77\nSTAT- MEDLINE\nTI  - Cold fe", /line 1: .*may be incomplete/],
  ["title,doi,year\nCold fens,10.5555/fe", /line 2: .*may be incomplete/],
  ["title,year\nCold fens,14\nWarm fens,15\n", /line 2: .*"14" for a year.* Likewise at line 3\./],
  ["title,doi\nCold fens,10/abc\n", /line 2: .*"10\/abc" for a DOI/],
  ["title,pages\nCold fens,05-Sep\n", /line 2: .*"05-Sep".*spreadsheet/],
  ["title,date\nCold fens,01/02/2014\n", /line 2: .*only its year/],
])("%j is kept, with a warning", async (text, warning) => {
  expect(await readContent(text)).toMatchObject({
    skipped: 0,
    faults: expect.arrayContaining([expect.stringMatching(warning)]),
  });
});

test("warnings are capped, and the rest counted", async () => {
  const { skipped, warnings } = await readContent(`title,year\nA,2011\n${",2012\n".repeat(25)}`);
  expect(skipped).toBe(25);
  expect(warnings.slice(9, 11)).toEqual([expect.stringContaining("line 12"), "export.txt: skipped 15 more records."]);
});

test.each([
  ["PK\x03\x04....xl/workbook.xml", /damaged workbook.*CSV UTF-8/],
  ["PK\x03\x04....export.ris", /zip archive.*Unpack/],
  ["\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", /damaged workbook/],
  [`\xd0\xcf\x11\xe0${[..."WordDocument"].join("\0")}`, /word processor/],
  ["%PDF-1.7\n10.5555/a\n", /a PDF.*DOIs/],
  ['<?xml version="1.0"?><xml><records><record><title>', /no records \(read as endnote-xml\).*record 1/],
  ['<?xml version="1.0"?><mods><title>Cold fens</title></mods>', /XML of another kind.*RIS/],
  ['<?xml version="1.0"?>\n<PubmedArticleSet>', /no records \(read as pubmed-xml\)/],
  ["<!DOCTYPE html><title>Sign in</title>", /web page/],
  ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01", /not a text file/],
  ["Dear Petra,\nthe fens are cold.\n", /no format.*RIS, BibTeX/],
  ["Notes\nWe screened by year, title, abstract, and so on.\nThen we met.\nIt rained.\n", /no format/],
  ["10.5555/a,Cold fens,2014\n10.5555/b,Warm,2015\n", /title or doi header/],
  ["30000001\n30000002\n", /add a first line "pmid"/],
  ["name,price\nmoss,3\n", /title or doi header/],
  [" \n", /is empty/],
  ["title,year\n", /no records \(read as table\)/],
  ["TY  - JOUR\nER  - \n", /no records.*line 1/],
  ["\x1f\x8b\x08\0\0", /damaged or cut-off gzip/],
])("%j is refused with a message that names its kind", async (bytes, message) => {
  await expect(readContent(Buffer.from(bytes, "latin1"))).rejects.toMatchObject(dataErrorWith(message));
});

test("a missing file and a file over the limit are refused", async () => {
  const folder = scratch();
  await expect(readPaths(join(folder, "none.ris"))).rejects.toMatchObject(dataErrorWith(/none\.ris does not exist/));
  const large = put(folder, "large.ris", ris("A").repeat(1000));
  truncateSync(large, MAX_FILE_BYTES + 1);
  await expect(readPaths(large)).rejects.toMatchObject(dataErrorWith(/limit of 256 MB/));
});

test("large JSON Lines is streamed, with its line numbers", async () => {
  const line = (at) =>
    JSON.stringify({ id: `https://openalex.org/W${at + 1}`, title: "Fens", padding: "x".repeat(100_000) });
  const lines = Array.from({ length: 120 }, (_, at) => (at === 110 ? "{broken" : line(at)));
  const file = await readContent(gzipSync(lines.join("\n")));
  expect(file).toMatchObject({ format: "openalex-jsonl", skipped: 1, faults: [expect.stringContaining("line 111")] });
  expect([file.records.at(-1).openalex, file.indexes.at(-1)]).toEqual(["W120", 120]);
});

test("large JSON Lines is UTF-8 although the first read ends inside its first accented letter", async () => {
  const line = (title) => `{"id":"https://openalex.org/W1","title":"${title}"}\n`;
  // Files are read by the megabyte, and the first read ends after nine.
  const before = (9 << 20) - 1 - line("É").indexOf("É");
  const file = await readContent(
    `${line("Fens")
      .repeat(2)
      .padEnd(before - 1, `${" ".repeat(99_999)}\n`)}\n${line("Étangs")}`,
  );
  expect(file).toMatchObject({ encoding: "utf-8", records: [{}, {}, { title: "Étangs" }] });
});

describe("a folder", () => {
  test("is read in name order, and other files are skipped and named", async () => {
    const folder = scratch({
      "b.bib": SAMPLES.bibtex,
      "a/wos.txt": SAMPLES["wos-plaintext"],
      ".hidden.ris": SAMPLES.ris,
      "README.md": "10.5555/a",
      "paper.pdf": "%PDF-1.7",
    });
    symlinkSync(folder, join(folder, "a/loop"), "junction");
    const { files, warnings } = await readPaths(folder, join(folder, "b.bib"));
    expect(files.map(({ path }) => basename(path))).toEqual(["wos.txt", "b.bib"]);
    expect(warnings).toEqual([
      expect.stringMatching(/hidden or unrelated.*\.hidden\.ris, README\.md/),
      expect.stringMatching(/paper\.pdf is a PDF/),
      expect.stringMatching(/^b\.bib has no references or affiliations.*--resolve/),
    ]);
  });

  test("that is a workspace is read without the workspace's own exports", async () => {
    const folder = scratch({ "workspace.json": "{}", "exports/papers.ris": SAMPLES.ris, "mine.ris": SAMPLES.ris });
    expect((await readPaths(folder)).files.map(({ path }) => basename(path))).toEqual(["mine.ris"]);
  });

  test("without records is refused", async () => {
    await expect(readPaths(scratch({ "a.pdf": "%PDF-1.7" }))).rejects.toMatchObject(
      dataErrorWith(/no file of records.*PDF/),
    );
  });
});

test("reading reports progress and stops when asked", async () => {
  const path = put(scratch(), "many.ris", ris("A").repeat(3500));
  const controller = new AbortController();
  const seen = [];
  const onProgress = (records) => seen.push(records) === 2 && controller.abort(new Error("stopped"));
  await expect(readRecordFiles([path], { signal: controller.signal, onProgress })).rejects.toThrow("stopped");
  expect(seen).toEqual([1000, 2000]);
});
