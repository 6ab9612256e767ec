import { expect, test } from "vitest";
import { put, scratch } from "../../support/folders.js";
import { newReview } from "../../support/review.js";
import { readContent } from "../files/support.js";
import { TRIALS } from "./samples.js";

test.each(Object.entries(TRIALS))("%s gives trials, and counts as a register", async (name, text) => {
  const file = await readContent(text);
  expect(file).toMatchObject({ format: name.split(",")[0], countedAs: "register", warnings: [] });
  expect(file.records).toMatchObject([
    {
      title: "Velmarin in Marsh Fever",
      date: "2022-12-25",
      registryNumbers: ["NCT09000001"],
      abstract: expect.stringContaining("Marsh Fever"),
      url: expect.stringMatching(/^https:.*NCT09000001$/),
      authors: [],
      institutions: [{ name: "Aldor Hospital" }],
      indexTerms: ["Marsh Fever", "Chills"],
    },
    { title: "Velmarin in Marsh Fever", year: 2023, registryNumbers: ["NCT09000002"] },
  ]);
});

test.each([
  ["JPRN-UMIN000012345", "UMIN000012345"],
  ["EUCTR2015-000123-45-DE", "EUCTR2015-000123-45"],
  ["PER-012-19", "PER-012-19"],
])("ICTRP's %s is the number %s", async (id, number) => {
  const { records } = await readContent(`TrialID,Public title\n${id},Velmarin\n`);
  expect(records[0].registryNumbers).toEqual([number]);
});

test("ClinicalTrials.gov's RIS is a register too, and a sheet of papers with their trials is not", async () => {
  const ris = await readContent("TY  - DBASE\nAN  - NCT09000001\nTI  - Velmarin\nDB  - ClinicalTrials.gov\nER  - \n");
  expect(ris).toMatchObject({ countedAs: "register", records: [{ registryNumbers: ["NCT09000001"] }] });
  const sheet = await readContent("Title,Authors,Status,NCT Number\nVelmarin works,Orlu P,read,NCT09000001\n");
  expect(sheet.countedAs).toBeUndefined();
  expect(sheet.records[0].registryNumbers).toEqual(["NCT09000001"]);
});

test("PRISMA counts a register's records apart from those of databases", async () => {
  const review = await newReview();
  await review.ok("seed", "--from-file", put(scratch(), "ctg-studies.csv", TRIALS["clinicaltrials-csv"]));
  expect(JSON.stringify(await review.ok("read", "prisma"))).toContain('"register_results":2');
});

test.each(["20221205.0", '"20,221,205"', "2.0221205E+07", "２０２２１２０５"])(
  "ICTRP's date, saved by a spreadsheet as %s",
  async (cell) => {
    const file = await readContent(`TrialID,Public title,Date registration3\nNCT09000001,Velmarin,${cell}\n`);
    expect(file.records).toMatchObject([{ year: 2022, date: "2022-12-05" }]);
  },
);

test("ICTRP's other date is used where a spreadsheet has rounded the first", async () => {
  const file = await readContent(
    "TrialID,Public title,Date registration,Date registration3\nNCT09000001,Velmarin,25/12/2022,2.02E+07\n",
  );
  expect(file.records).toMatchObject([{ year: 2022, date: "2022-12-25" }]);
});
