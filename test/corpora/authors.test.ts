import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { listInstitutionKeys } from "../../src/domain/authors/institutions.js";
import { familyName, givenNames } from "../../src/domain/authors/names.js";
import { readRecordFiles } from "../../src/sources/files/read.js";
import { identify } from "../domain/authors/authorships.js";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";

function countPairs(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum + (count * (count - 1)) / 2, 0);
}

/** Hides all ids, and counts the pairs of authorships that are joined, that have one hidden id, and both. */
function score(records, getName = ({ name }) => name) {
  const ids = identify(
    records.map(({ authors }) => authors.map((author) => ({ name: getName(author), group: author.group }))),
    records.map((record) => listInstitutionKeys(record).filter(Boolean)),
  );
  // OpenAlex's ids are no standard to score by, since its older records give one person several.
  const known = records
    .flatMap(({ authors }) => authors)
    .map(({ id, orcid }, at) => [ids[at], id?.startsWith("scopus:") ? id : orcid])
    .filter(([, hidden]) => hidden);
  return [known.map(([id]) => id), known.map(([, hidden]) => hidden), known.map(String)].map(countPairs);
}

function expectScores(name, scores, [precision, recall]) {
  const [joined, same, both] = [0, 1, 2].map((at) => scores.reduce((sum, counts) => sum + counts[at], 0));
  console.info(`${name}: ${same} pairs, precision ${(both / joined).toFixed(3)}, recall ${(both / same).toFixed(3)}`);
  expect.soft(both / joined, name).toBeGreaterThanOrEqual(precision);
  expect.soft(both / same, name).toBeGreaterThanOrEqual(recall);
}

async function readRecords(path) {
  const { files } = await readRecordFiles([shared(path)], { signal: new AbortController().signal, onProgress() {} });
  return files[0].records.map(({ record }) => record);
}

const cutToInitials = (author) =>
  author.group
    ? author.name
    : `${familyName(author)}, ${givenNames(author)
        .map(([first]) => `${first.toUpperCase()}.`)
        .join("")}`;

const exported = (...files) => files.map((file) => `corpora/exports/${file}`);
const reviews = (...names) => names.map((name) => `corpora/screening/${name}/works.jsonl.gz`);
const ROBOTICS_AND_AI = ["openalex/works/robot-manipulation.jsonl.gz", "openalex/works/ai-classics.jsonl.gz"];

/** Each set's files, and the least precision and recall with names as they are and with given names cut to initials. */
const SETS = [
  [
    "Web of Science and PubMed",
    exported(
      "wos-plaintext/bit-patterned-media.txt",
      "wos-plaintext/data-science-education.txt",
      "medline/pubmed-named-ris.ris",
    ),
    [0.98, 0.98],
    [0.98, 0.98],
  ],
  [
    "Scopus",
    exported(
      "scopus-csv/data-science-education.csv",
      "scopus-csv/micromagnetics.csv",
      "scopus-csv/organochlorines-old-style.csv",
    ),
    [0.98, 0.96],
    [0.98, 0.94],
  ],
  [
    "OpenAlex, five reviews",
    reviews("Donners_2021", "Jeyaraman_2020", "Nelson_2002", "Sep_2021", "van_der_Valk_2021"),
    [0.98, 0.98],
    [0.98, 0.98],
  ],
  // OpenAlex assigned these ORCIDs, and often gives one person several: see docs/methods/authors.md.
  ["OpenAlex, robotics and AI", ROBOTICS_AND_AI, [0.91, 0.98], [0.83, 0.95]],
];

test("pairwise precision and recall with ids hidden", async () => {
  const [whole, cut] = [[], []];
  for (const [name, paths, least, leastWithInitials] of SETS) {
    const files = await Promise.all(paths.map(readRecords));
    const scores = [files.map((records) => score(records)), files.map((records) => score(records, cutToInitials))];
    expectScores(name, scores[0], least);
    expectScores(`${name}, initials only`, scores[1], leastWithInitials);
    whole.push(...scores[0]);
    cut.push(...scores[1]);
  }
  expectScores("All", whole, [0.98, 0.98]);
  expectScores("All, initials only", cut, [0.95, 0.96]);
});

test("robotics and AI, by the names and ORCIDs that came with each work", () => {
  const toRecord = ({ authorships }) => ({
    authors: authorships.map((each) => ({
      name: each.raw_author_name ?? each.author.display_name,
      orcid: each.raw_orcid,
    })),
    institutions: authorships.flatMap(({ institutions }) =>
      institutions.map(({ display_name }) => ({ name: display_name })),
    ),
  });
  const readWorks = (path) =>
    String(gunzipSync(readFileSync(shared(path))))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  expectScores(
    "raw_orcid",
    ROBOTICS_AND_AI.map((path) => score(readWorks(path).map(toRecord))),
    [0.98, 0.98],
  );
});

test.each([
  [
    "corpora/exports/wos-plaintext/bit-patterned-media.txt",
    { "Hellwig, O": [17], "Ruiz, R": [15], "Wang, Y": [11, 1, 1] },
  ],
  ["openalex/works/knee-stem-cells.jsonl.gz", { Filardo: [47], "Elizaveta Kon": [42] }],
])("the authors of %s", async (path, expected) => {
  const review = await newReview();
  await review.ok("seed", "--from-file", shared(path));
  const { groups } = await review.ok("read", "stats", "--group-by", "author");
  for (const [name, counts] of Object.entries(expected))
    expect(groups.filter(({ key }) => key?.includes(name)).map(({ count }) => count)).toEqual(counts);
});
