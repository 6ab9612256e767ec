import { expect, test } from "vitest";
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
async function score(path) {
  const { files } = await readRecordFiles([shared(path)], { signal: new AbortController().signal, onProgress() {} });
  const papers = files[0].records.map(({ record }) => record.authors);
  const ids = identify(papers.map((authors) => authors.map(({ name, group }) => ({ name, group }))));
  // OpenAlex's ids are no standard to score by, since its older records give one person several.
  const known = papers
    .flat()
    .map(({ id, orcid }, at) => [ids[at], id?.startsWith("scopus:") ? id : orcid])
    .filter(([, hidden]) => hidden);
  return [known.map(([id]) => id), known.map(([, hidden]) => hidden), known.map(String)].map(countPairs);
}

const exported = (...files) => files.map((file) => `corpora/exports/${file}`);
const reviews = (...names) => names.map((name) => `corpora/screening/${name}/works.jsonl.gz`);

test.each([
  [
    "Web of Science and PubMed",
    0.98,
    0.98,
    exported(
      "wos-plaintext/bit-patterned-media.txt",
      "wos-plaintext/data-science-education.txt",
      "medline/pubmed-named-ris.ris",
    ),
  ],
  [
    "Scopus",
    0.98,
    0.96,
    exported(
      "scopus-csv/data-science-education.csv",
      "scopus-csv/micromagnetics.csv",
      "scopus-csv/organochlorines-old-style.csv",
    ),
  ],
  [
    "OpenAlex, five reviews",
    0.98,
    0.98,
    reviews("Donners_2021", "Jeyaraman_2020", "Nelson_2002", "Sep_2021", "van_der_Valk_2021"),
  ],
  [
    "OpenAlex, robotics and AI",
    0.9,
    0.98,
    ["openalex/works/robot-manipulation.jsonl.gz", "openalex/works/ai-classics.jsonl.gz"],
  ],
])(
  "%s with ids hidden: pairwise precision of at least %d, and recall of %d",
  async (name, precision, recall, paths) => {
    const scores = await Promise.all(paths.map(score));
    const [joined, same, both] = [0, 1, 2].map((at) => scores.reduce((sum, counts) => sum + counts[at], 0));
    console.info(`${name}: ${same} pairs, precision ${(both / joined).toFixed(3)}, recall ${(both / same).toFixed(3)}`);
    expect(both / joined).toBeGreaterThanOrEqual(precision);
    expect(both / same).toBeGreaterThanOrEqual(recall);
  },
);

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
