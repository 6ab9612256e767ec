import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readPaths } from "../sources/files/support.js";
import { shared } from "../support/shared.js";

const EXPECTED = JSON.parse(readFileSync(shared("corpora/more-exports/expected.json"), "utf8"));

test.each(EXPECTED)("$file gives its records, DOIs and first record", async (expected) => {
  const { files, warnings } = await readPaths(shared("corpora/more-exports", expected.file));
  const records = files[0].records.map(({ record }) => record);
  const [{ title, year, doi = null, authors }] = records;
  expect({
    ...expected,
    records: records.length,
    distinct_dois: new Set(records.flatMap(({ doi }) => doi ?? [])).size,
    first: { title, year, doi, author_count: authors.length },
  }).toMatchObject(expected);
  expect(warnings.filter((warning) => /skipped|was not read/.test(warning))).toEqual([]);
});

test("Embase's workbook gives the same records as its CSV", async () => {
  const { files } = await readPaths(
    ...["embase.csv", "embase.xlsx"].map((name) => shared("corpora/more-exports", name)),
  );
  // The two files differ in their e-mail addresses, which are in no field.
  expect(files[1].records).toEqual(files[0].records);
});

test("a recorded reply of PubMed gives its 41 records and 401 references", async () => {
  const { files } = await readPaths(shared("indexes/replies/pubmed/efetch-records.xml"));
  expect(files[0].records).toHaveLength(41);
  expect(files[0].records.flatMap(({ record }) => record.references)).toHaveLength(401);
});
