import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { groupBy } from "../../src/domain/common/collections.js";
import { matchReferences } from "../../src/domain/references/match.js";
import { readPaths } from "../sources/files/support.js";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";

const EXPECTED = JSON.parse(readFileSync(shared("corpora/exports/networks-expected.json"), "utf8")).files;
const exported = (name) => shared("corpora/exports", name);

/** Each document of a file with the set of works that it cites. */
async function documentsOf(name) {
  const records = (await readPaths(exported(name))).files[0].records.map(({ record }) => record);
  const papers = records.map(({ references }) => ({ texts: [references] }));
  const works = matchReferences(papers, []);
  return records.map(({ doi, wos, references }) => ({
    name: doi ?? `WOS:${wos}`,
    cites: new Set(references.flatMap((raw) => works.get(raw) ?? [])),
  }));
}

const citersOf = (documents, isWanted) =>
  [
    ...groupBy(
      documents.flatMap(({ cites }) => [...cites].filter(({ description }) => isWanted(description))),
      (work) => work,
    ).values(),
  ]
    .map((citations) => citations.length)
    .sort((a, b) => b - a);

// The plain count misses every spelling that lacks the DOI, so it is a lower bound. A count far above it would mean
// that different works were merged.
test.each(EXPECTED.filter(({ file }) => file.startsWith("wos")))(
  "$file agrees with the plain count",
  async ({ file, script }) => {
    const documents = await documentsOf(file);
    const expectNear = (found, plain) => {
      expect(found).toBeGreaterThanOrEqual(plain);
      expect(found).toBeLessThanOrEqual(plain * 1.25);
    };
    for (const { reference, count } of script.most_cited.filter(({ reference }) => reference.startsWith("10."))) {
      expectNear(citersOf(documents, ({ doi }) => doi === reference)[0], count);
    }
    const named = new Map(documents.map(({ name, cites }) => [name, cites]));
    for (const { a, b, weight } of script.coupling.top) {
      expectNear([...named.get(a)].filter((work) => named.get(b).has(work)).length, weight);
    }
  },
);

test.each([
  [
    "wos-plaintext/bit-patterned-media.txt",
    ({ author, year, volume }) => /victora/i.test(author) && year === 2005 && volume === "41",
    [31, 14],
  ],
  ["scopus-csv/micromagnetics.csv", ({ author, year }) => author === "Slonczewski" && year === 1996, [85]],
  [
    "scopus-csv/data-science-education.csv",
    ({ title }) => /^curriculum guidelines for undergraduate programs in data/i.test(title),
    [39],
  ],
  ["scopus-csv/organochlorines-old-style.csv", ({ title }) => /^measuring inconsistency in meta/i.test(title), [27]],
])("%s has one node for each of the works with the most spellings", async (file, isWanted, minimums) => {
  const citers = citersOf(await documentsOf(file), isWanted);
  for (const [place, floor] of minimums.entries()) expect(citers[place]).toBeGreaterThanOrEqual(floor);
});

test("papers found only in Web of Science couple with papers found only in Scopus, and references count once", async () => {
  const review = await newReview();
  await review.ok(
    "seed",
    "--from-file",
    exported("wos-plaintext/data-science-education.txt"),
    exported("scopus-csv/data-science-education.csv"),
  );
  // Each database lists 55 references for this paper.
  expect((await review.ok("read", "show", "--id", "10.1108/ils-06-2023-0062")).references_count).toBe(55);
  await review.ok("build", "--kind", "bibliographic_coupling");
  await review.ok("export", "--format", "csv");
  const { papers } = await review.ok("read", "list", "--fields", "id,records");
  const sources = new Map(
    papers.map(({ id, records }) => [id, [...new Set(records.map(({ source }) => source.slice(-3)))].join()]),
  );
  const edges = review
    .read("exports/bibliographic_coupling/edges.csv")
    .split("\r\n")
    .map((line) => line.split(","));
  const across = edges.filter(([a, b]) => [sources.get(a), sources.get(b)].sort().join(" ") === "csv txt");
  expect(across.length).toBeGreaterThan(100);
});
