import { CFB } from "@e965/xlsx";
import { expect, test } from "vitest";
import { names, readContent } from "./support.js";
import { toWorkbook } from "./workbooks.js";

const ROWS = [
  ["My reading list"],
  [],
  ["Title", "Authors", "Year", "PMID", "Pages", "Date", "Abstract"],
  ['Café "fens", cold', "Orlu, Petra; Dask, Mira", 2014, 30000001, "105-109", "2014-03-05", "One.\nTwo."],
  [],
  ["Moss clocks", null, 2011],
];
const FIRST = {
  title: 'Café "fens", cold',
  year: 2014,
  pmid: "30000001",
  lastPage: "109",
  date: "2014-03-05",
  abstract: "One. Two.",
};

test.each(["xlsx", "xls", "ods", "xlml", "html"])("a person's own sheet is read from %s", async (type) => {
  const { format, records, faults } = await readContent(toWorkbook({ Papers: ROWS }, type));
  expect([format, faults]).toEqual(["table", []]);
  expect(records).toMatchObject([FIRST, { title: "Moss clocks", year: 2011 }]);
  expect(names(records[0])).toEqual(["Orlu, Petra", "Dask, Mira"]);
});

test.each(["xlsx", "xls"])("dates in %s are read by value, and a warning gives the row", async (type) => {
  const day = { t: "n", v: 41_703, z: "d/m/yy" };
  const rows = [
    ["Title", "Date", "Pages"],
    ["Cold\nfens", day],
    ["Moss clocks", null, { ...day, z: "d-mmm" }],
  ];
  const { records, faults } = await readContent(toWorkbook({ Papers: rows }, type));
  expect(records[0]).toMatchObject({ year: 2014, date: "2014-03-05" });
  expect(faults).toEqual([expect.stringMatching(/row 3: .*"2014-03-05" for a volume, issue or pages/)]);
});

test("the first visible sheet with records is read, and the others are named", async () => {
  const table = (title) => [
    ["Title", "Year"],
    [title, 2014],
  ];
  const sheets = { Notes: [["Searched in May"]], _Old: table("Bogs"), All: table("Fens"), Included: table("Fens") };
  const { records, warnings } = await readContent(toWorkbook(sheets));
  expect(records.map(({ title }) => title)).toEqual(["Fens"]);
  expect(warnings[0]).toMatch(/only the sheet "All" was read.*"Included".*"_Old"/);
});

test("a workbook without records is refused", async () => {
  await expect(readContent(toWorkbook({ Prices: [["moss", 3]] }))).rejects.toThrow(/no table of records.*header row/);
});

test("Web of Science's workbook is read by its own rules", async () => {
  const rows = [
    ["Authors", "Article Title", "Keywords Plus", "UT (Unique WOS ID)"],
    ["Orlu, P", '"Cold"\nfens', "PEAT", "WOS:000000000000017"],
  ];
  const { records } = await readContent(toWorkbook({ savedrecs: rows }, "xls"));
  expect(records).toMatchObject([{ title: '"Cold" fens', wos: "000000000000017", indexTerms: ["PEAT"] }]);
});

test("Ovid's workbook is not taken for Web of Science's, whose headers are tags too", async () => {
  const rows = [
    ["ORN", "DB", "UI", "TI", "AU", "SO"],
    [1, "Ovid MEDLINE(R)", 30000001, "Cold fens.", "Orlu P\n\nDask M", "Fen Review. 2(3):105-9, 2014 Mar 05."],
  ];
  const { records } = await readContent(toWorkbook({ citations: rows }, "xls"));
  expect(records).toMatchObject([
    { pmid: "30000001", year: 2014, venue: "Fen Review", authors: [{ name: "Orlu P" }, { name: "Dask M" }] },
  ]);
});

test("CNKI's table, a web page that is named .xls, is read", async () => {
  const row = (...cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
  const page = `<html><body><table>${row("Title-题名", "Author-作者", "Source-文献来源", "PubTime-发表时间")}${row("泥炭地", "王娜;谢进;", "湿地", "2024-03-05 10:00")}</table>`;
  const { records } = await readContent(page);
  expect(records).toMatchObject([
    { title: "泥炭地", venue: "湿地", year: 2024, authors: [{ name: "王娜" }, { name: "谢进" }] },
  ]);
});

/** A workbook whose zip directory gives this size for its sheet. */
function declareSheetSize(size) {
  const bytes = toWorkbook({ Papers: ROWS });
  bytes.writeUInt32LE(size, bytes.lastIndexOf("xl/worksheets/sheet1.xml") - 22);
  return bytes;
}

test("a zip that would unpack past the limit is refused, whatever size it declares", async () => {
  await expect(readContent(declareSheetSize(200 << 20))).rejects.toThrow(/unpacks to more than the limit of 128 MB/);
  await expect(readContent(declareSheetSize(10))).rejects.toThrow(/damaged workbook/);
});

test("cells that repeat one long text count towards the limit", async () => {
  const zip = CFB.read(toWorkbook({ Papers: ROWS }), { type: "buffer" });
  const put = (name, xml) => CFB.utils.cfb_add(zip, name, Buffer.from(xml));
  const types = CFB.find(zip, "/[Content_Types].xml").content.toString();
  const part =
    '<Override PartName="/xl/sharedStrings.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/>';
  put("/[Content_Types].xml", types.replace("</Types>", `${part}</Types>`));
  put("/xl/sharedStrings.xml", `<sst><si><t>${"fen ".repeat(250_000)}</t></si></sst>`);
  put(
    "/xl/worksheets/sheet1.xml",
    `<worksheet><sheetData><row r="1">${'<c t="s"><v>0</v></c>'.repeat(200)}</row></sheetData></worksheet>`,
  );
  await expect(readContent(CFB.write(zip, { fileType: "zip", type: "buffer" }))).rejects.toThrow(/limit of 128 MB/);
});

test("an xls whose chain of sectors is a circle is refused", async () => {
  const bytes = toWorkbook({ Papers: ROWS }, "xls");
  // The header gives the directory's first sector, and the first sector of the table that says which sector follows which.
  const [directory, table] = [bytes.readUInt32LE(48), bytes.readUInt32LE(76)];
  for (let sector = 0; sector < 128; sector++)
    bytes.writeUInt32LE(sector === directory ? sector : Math.max(sector - 1, 1), 512 * (table + 1) + 4 * sector);
  await expect(readContent(bytes)).rejects.toThrow(/damaged workbook/);
});
