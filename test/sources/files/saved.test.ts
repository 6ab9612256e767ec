import { gzipSync } from "node:zlib";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { decode } from "../../../src/sources/files/decode.js";
import { SAMPLES } from "../formats/samples.js";
import { readContent } from "./support.js";

const SAVED_FORMS = [
  ["utf-8", (text) => `\ufeff${text}`],
  ["utf-8", (text) => text.replaceAll("\n", "\r\n")],
  ["utf-8", (text) => text.replaceAll("\n", "\r")],
  ["utf-8", (text) => `\n\n${text.trimEnd()}\n\n`],
  ["utf-8", (text) => `\`\`\`text\n${text}\`\`\`\n`],
  ["utf-8", (text) => gzipSync(text)],
  ["utf-16le", (text) => iconv.encode(text, "utf-16le", { addBOM: true })],
  ["utf-16le", (text) => iconv.encode(text, "utf-16le")],
  ["utf-16be", (text) => iconv.encode(text, "utf-16be", { addBOM: true })],
  ["utf-16be", (text) => iconv.encode(text, "utf-16be")],
  ["utf-32le", (text) => iconv.encode(text, "utf-32le", { addBOM: true })],
  ["utf-32le", (text) => iconv.encode(text, "utf-32le")],
  ["utf-32be", (text) => iconv.encode(text, "utf-32be", { addBOM: true })],
  ["windows-1252", (text) => iconv.encode(text, "windows-1252")],
];

describe.each(Object.entries(SAMPLES))("%s", (format, sample) => {
  const text = sample.replace("{\\'e}", "é");

  test("gives the same records in any encoding, with any line ends, and as gzip", async () => {
    const { records } = await readContent(text);
    for (const [encoding, save] of SAVED_FORMS) {
      expect(await readContent(save(text)), String(save)).toMatchObject({ format, encoding, records, skipped: 0 });
    }
  });

  test("gives both copies when two exports are joined", async () => {
    const { records } = await readContent(text);
    expect((await readContent(`\ufeff${text}\ufeff${text}`)).records).toEqual([...records, ...records]);
  });
});

test.each([0, 20_000])("a Windows file joined to a UTF-8 file of %i more lines gets a warning", async (lines) => {
  const first = Buffer.from(`title\nŠumava β\n${`${" ".repeat(20)}\n`.repeat(lines)}`);
  const { warnings } = await readContent(Buffer.concat([first, iconv.encode("Café “fens”\n", "windows-1252")]));
  expect(warnings[0]).toMatch(/not UTF-8.*save it as UTF-8/);
});

describe.each(["utf-8", "windows-1252", "utf-16le"])("%s", (encoding) => {
  test.each([2 ** 17 - 1, 2 ** 18 - 1, 3_000_000])("is read when its only accent is character %i", async (offset) => {
    const text = `${"a fen\n".repeat(offset).slice(0, offset)}é\n`;
    const decoded = await decode(iconv.encode(text, encoding));
    expect([decoded.encoding, decoded.text.slice(offset)]).toEqual([encoding, "é\n"]);
  });

  test.each(["Muñoz", "Straße", "Crohn’s “fens”", "5 µm at 20 °C"])("is read in a tiny file with %s", async (title) => {
    const { records } = await readContent(iconv.encode(`title,year\n${title},2014\n`, encoding));
    expect(records[0].title).toBe(title);
  });
});

test("UTF-8 that starts like a bitmap is read as text", async () => {
  expect((await readContent("BMI,title,year\n21,Café,2014\n")).records[0].title).toBe("Café");
});

test.each([
  ["windows-1251", "Болота"],
  ["gbk", "泥炭沼泽研究"],
  ["macintosh", "Tourbières"],
])("text in %s gets a warning", async (encoding, title) => {
  const { warnings } = await readContent(iconv.encode(`title,year\n${title},2014\n`, encoding));
  expect(warnings[0]).toMatch(/not UTF-8.*save it as UTF-8/);
});

test.each([
  ["semicolons", 'title;year;doi\n"Fens, cold";2014;10.5555/a\n'],
  ["tabs with empty cells", "note\ttitle\tvolume\tyear\tdoi\n\tFens, cold\t\t2014\t10.5555/a\n"],
  ["a sep= line", "sep=:\ntitle:year:doi\nFens, cold:2014:10.5555/a\n"],
  ["title rows", 'Title,My review\nExported 2025,,\n,,\ntitle,year,doi\n"Fens, cold",2014,10.5555/a\n'],
  ["header case and spacing", ' TITLE , "Publication\nYear" ,D.O.I.\n "Fens, cold" , 2014 , 10.5555/a \n'],
  ["blank rows and columns", ',title,year,doi,,\n,,,,,\n\n1,"Fens, cold",2014,10.5555/a,,,,\n'],
  ["a decimal year", 'title,year,doi,volume\n"Fens, cold",2014.0,10.5555/a,NA\n'],
  ["a grouped year", 'title,year,doi,volume\n"Fens, cold","2,014",10.5555/a,#N/A\n'],
  ["a formula that guards a number", 'title,year,doi\n"Fens, cold",="2014",10.5555/a\n'],
  ["a date for a year", 'title,date,doi\n"Fens, cold",25/03/2014,10.5555/a\n'],
  ["headers in Spanish", "Título;Año;DOI\nFens, cold;2014;10.5555/a\n"],
])("a table with %s reads like the clean one", async (_, text) => {
  expect(await readContent(text)).toMatchObject({
    records: [{ title: "Fens, cold", year: 2014, doi: "10.5555/a", volume: undefined }],
    skipped: 0,
    faults: [],
  });
});
