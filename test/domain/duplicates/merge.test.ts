import { expect, test } from "vitest";
import { mergeRecords } from "../../../src/domain/duplicates/merge.js";
import { article, record, TITLE } from "./records.js";

function merged(...records) {
  const paper = mergeRecords(records);
  expect(mergeRecords(records.toReversed())).toEqual(paper);
  return paper;
}

test("one record is returned as it is", () => {
  const only = article();
  expect(mergeRecords([only])).toBe(only);
});

test("a field missing from one record comes from the other, and stays absent if both lack it", () => {
  const paper = merged(
    record({ title: "Moss clocks", doi: "10.5555/m1", keywords: ["moss"] }),
    record({ title: "Moss clocks", doi: "10.5555/m1", abstract: "We date moss by its rings." }),
  );
  expect(paper).toStrictEqual(
    record({ title: "Moss clocks", doi: "10.5555/m1", keywords: ["moss"], abstract: "We date moss by its rings." }),
  );
});

test("the most readable and complete value of each field wins", () => {
  const paper = merged(
    article({
      database: "scopus",
      title: TITLE.toUpperCase(),
      venue: "J Fen Res",
      abstract: "Cut…",
      citedByCount: 4,
      pages: "05-Sep",
    }),
    article({ venue: "Journal of Fen Research : official organ", citedByCount: 9, retracted: true, pages: "5-9" }),
    article({ abstract: "The whole abstract.", pages: "5" }),
  );
  expect(paper).toMatchObject({
    title: TITLE,
    venue: "Journal of Fen Research",
    abstract: "The whole abstract.",
    citedByCount: 9,
    retracted: true,
    firstPage: "5",
    lastPage: "9",
  });
});

test("the year is the issue's, and a date from another year is dropped", () => {
  const early = article({ database: "openalex", year: 2013, date: "2013-12-20", volume: undefined });
  const paper = merged(early, article());
  expect([paper.year, paper.date]).toEqual([2014, undefined]);
});

test("an article merged with its preprint is described as the article", () => {
  const preprint = article({
    database: "openalex",
    doi: "10.48550/arxiv.1",
    venue: "arXiv (Cornell University) e-prints",
    type: "preprint",
  });
  const paper = merged(preprint, article({ doi: "10.5555/a", type: "article" }));
  expect(paper).toMatchObject({ doi: "10.5555/a", venue: "Journal of Fen Research", type: "article" });
});

test("the fullest list of authors is kept whole, with ids from the others where a name is unique in both", () => {
  const orcid = "0000-0002-1825-0097";
  const paper = merged(
    record({ by: ["Orlu, P.", "Wang, Y.", "Wang, Y.", "Dask, M."] }),
    record({
      authors: [
        { name: "Petra Orlu", id: "A1", orcid },
        { name: "Yan Wang", id: "A2" },
      ],
    }),
    record({
      authors: [
        { name: "Orlu P.", id: "scopus:1" },
        { name: "Dask M.", id: "scopus:4" },
      ],
    }),
  );
  expect(paper.authors).toEqual([
    { name: "Orlu, P.", id: "A1", orcid },
    { name: "Wang, Y." },
    { name: "Wang, Y." },
    { name: "Dask, M.", id: "scopus:4" },
  ]);
});

test("an institution, keyword or reference known from two sources counts once", () => {
  const paper = merged(
    record({
      database: "wos",
      institutions: [{ name: "Univ Fenland" }],
      keywords: ["Peat-bog", "moss"],
      cites: [1, 2],
      references: ["a"],
    }),
    record({
      institutions: [{ name: "University of Fenland", id: "I1" }],
      keywords: ["peat bog", "reed"],
      cites: [2, 3],
      references: ["a", "b"],
    }),
  );
  expect(paper).toMatchObject({
    institutions: [{ name: "University of Fenland", id: "I1" }],
    keywords: ["Peat-bog", "moss", "reed"],
    cites: [1, 2, 3],
    references: ["a", "b"],
  });
});
