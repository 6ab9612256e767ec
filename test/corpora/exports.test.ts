import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { computePaperIds } from "../../src/domain/duplicates/paper-id.js";
import { readPaths } from "../sources/files/support.js";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";

const EXPECTED = JSON.parse(readFileSync(shared("corpora/exports/expected.json"), "utf8"));

async function recordsOf(name) {
  const { files } = await readPaths(shared("corpora/exports", name));
  return files[0].records.map(({ record }) => record);
}

test.each(EXPECTED)("$file gives its records, DOIs and first record", async (expected) => {
  const { files } = await readPaths(shared("corpora/exports", expected.file));
  const records = files[0].records.map(({ record }) => record);
  const dois = records.flatMap(({ doi }) => doi ?? []);
  const [{ title, year, doi = null, authors }] = records;
  expect({
    format: files[0].format,
    skipped: files[0].skipped,
    records: records.length,
    with_doi: dois.length,
    distinct_dois: new Set(dois).size,
    first: { title, year, doi, author_count: authors.length },
  }).toEqual({
    format: expected.format,
    skipped: 0,
    records: expected.records,
    with_doi: expected.with_doi,
    distinct_dois: expected.distinct_dois,
    first: expected.first,
  });
});

test("the whole folder is read in one call", async () => {
  const { files } = await readPaths(shared("corpora/exports"));
  expect(files.map(({ path }) => path).sort()).toEqual(
    EXPECTED.map(({ file }) => shared("corpora/exports", file)).sort(),
  );
});

test("one Web of Science search gives the same records in its three layouts", async () => {
  const plain = await recordsOf("wos-plaintext/wosfile-50.txt");
  expect(await recordsOf("wos-tab/wosfile-50-utf8.txt")).toEqual(plain);
  expect(await recordsOf("wos-tab/wosfile-50-utf16.txt")).toEqual(plain);
});

test.each(["bibtex/scopus-pfas.bib", "ris/scopus-pfas.ris"])("%s agrees with the same search as CSV", async (name) => {
  const [table, other] = [await recordsOf("scopus-csv/pfas-old-style.csv"), await recordsOf(name)];
  const essence = ({ database, scopus, title, year, volume, firstPage, type, institutions, authors, references }) => ({
    ...{ database, scopus, title, year, volume, firstPage, type, institutions },
    counts: [authors.length, references.length],
  });
  expect(computePaperIds(other)).toEqual(computePaperIds(table));
  expect(other.map(essence)).toEqual(table.map(essence));
});

test("every cited reference of the 500-record file is kept", async () => {
  const records = await recordsOf("wos-plaintext/bit-patterned-media.txt");
  expect(records.flatMap(({ references }) => references)).toHaveLength(13_444);
});

test.each([
  [50, "wos-plaintext/wosfile-50.txt", "wos-tab/wosfile-50-utf8.txt", "wos-tab/wosfile-50-utf16.txt"],
  [8, "scopus-csv/pfas-old-style.csv", "bibtex/scopus-pfas.bib", "ris/scopus-pfas.ris"],
])("one search gives the same %i paper ids from each of its files, and from all", async (count, ...names) => {
  const paths = names.map((name) => shared("corpora/exports", name));
  const idLists = [];
  for (const files of [...paths.map((path) => [path]), paths]) {
    const review = await newReview();
    await review.ok("seed", "--from-file", ...files);
    idLists.push((await review.ok("read", "list", "--limit", "all")).papers.map(({ id }) => id));
  }
  expect(idLists[0]).toHaveLength(count);
  expect(idLists).toEqual(idLists.map(() => idLists[0]));
});
