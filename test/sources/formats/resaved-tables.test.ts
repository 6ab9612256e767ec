import { expect, test } from "vitest";
import { readContent } from "../files/support.js";

const HEADERS = { RefWorks: "Title Primary\tAbstract\tPub Year", "Web of Science": "TI\tAB\tPY\tPT\tAU\tSO\tUT" };

test.each(Object.entries(HEADERS))("a quoted cell of a %s table may hold line breaks and tabs", async (_, header) => {
  const rows = ['Fens\t"We survey\n""wet"" fens,\tand bogs."\t2014', '"The ""Moss"" clock"\tIt ticks.\t2011'];
  const { records, faults } = await readContent(`${[header, ...rows].join("\n")}\n`);
  expect(faults).toEqual([]);
  expect(records).toMatchObject([
    { title: "Fens", abstract: 'We survey "wet" fens, and bogs.', year: 2014 },
    { title: 'The "Moss" clock', year: 2011 },
  ]);
});

test.each(Object.entries(HEADERS))("quotation marks are text in a %s table as it was exported", async (_, header) => {
  const { records } = await readContent(`${header}\n"Fens\tWet.\t2014\n"Moss" clocks\tA gap of 5"\t2011\n`);
  expect(records).toMatchObject([{ title: '"Fens' }, { title: '"Moss" clocks', abstract: 'A gap of 5"' }]);
});

test("a spreadsheet's error is no value, and gets a warning", async () => {
  const { records, faults } = await readContent("Title,Abstract,Volume\nFens,#NAME?,2\nBogs,Wet.,#DIV/0!\n");
  expect(records.map(({ abstract, volume }) => [abstract, volume])).toEqual([
    [undefined, "2"],
    ["Wet.", undefined],
  ]);
  expect(faults.join()).toMatch(/line 2.*spreadsheet error "#NAME\?"/);
});

test("a title under the header Heading is not lost without a warning", async () => {
  const { faults } = await readContent("Heading of paper,Subject headings,DOI\nFens,Peat,10.5555/fen.1\n");
  expect(faults).toEqual([expect.stringMatching(/has no title: the column "Heading of paper"/)]);
});
