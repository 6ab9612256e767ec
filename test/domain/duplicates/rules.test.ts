import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { normalizeRecord } from "../../../src/domain/duplicates/field-agreement.js";
import { matchRecords } from "../../../src/domain/duplicates/match.js";
import { RULES } from "../../../src/domain/duplicates/rules.js";
import { article, group, TITLE } from "./records.js";

const doi = "10.5555/fen.7";
const unpaged = { volume: undefined, pages: undefined };
const bare = { ...unpaged, by: [], venue: undefined };
const reworded = "Water table depth and methane emission in rewetted fens";
const misspelt = "Water table depths and methane flux in restored fen";
const german = "Wasserstand und Methanfluss in wiedervernässten Mooren";
const talk = { ...unpaged, venue: "International Conference on Peat Engineering" };
const trial = { ...bare, registryNumbers: ["NCT09000001"] };

/**
 * For each rule, changes to one article: those of the first record, those of a second that matches it by this rule, and
 * a further change after which the second no longer matches at all.
 */
const EXAMPLES = {
  "Database id": [{ pmid: "77" }, { pmid: "77", title: german, ...unpaged }, { by: ["Velmar, T."] }],
  "DOI, no title": [{ doi }, { doi, title: undefined, ...bare }, { pages: "9" }],
  "DOI and title": [{ doi, pages: "221-222" }, { doi, pages: "221-222" }, { by: ["Velmar, T."] }],
  "DOI, damaged title": [{ doi }, { doi, title: TITLE.slice(0, 30), ...unpaged }, { pages: "9" }],
  "DOI of an erratum": [
    { doi, title: `Erratum: ${TITLE}`, ...unpaged },
    { doi, title: `Correction to: ${reworded}`, ...unpaged },
    { title: reworded },
  ],
  "DOI and pages": [{ doi }, { doi, title: "Moss clocks" }, { by: ["Velmar, T."] }],
  "DOI and authors": [{ doi }, { doi, title: german, language: "de", ...unpaged }, { type: "conference-abstract" }],
  "Page and title": [{ pages: "3", issue: "1" }, { pages: "3", issue: "1 Pt 2" }, { issue: "2" }],
  Editorial: [{ title: "Editorial" }, { title: "EDITORIAL" }, { by: [] }],
  "Page, misspelt title": [{ pages: "14" }, { pages: "14", title: misspelt }, { pages: "15" }],
  "Page, cut title": [{ pages: "14" }, { pages: "14", title: `${TITLE}: a field study` }, { by: ["Velmar, T."] }],
  "Pages, reworded title": [
    { pages: "21-28", issue: "1" },
    { pages: "21-28", issue: "1", title: reworded },
    { issue: "2" },
  ],
  "Pages, translated title": [{}, { title: german }, { title: "Moss clocks" }],
  "Overlapping pages": [{}, { pages: "223-230" }, { pages: "228-235" }],
  "Long title": [{ issue: "1" }, { pages: undefined, firstPage: "Suppl-29", issue: "1" }, { issue: "2" }],
  "Title and year alone": [{}, bare, { year: 2016 }],
  "Short title": [{ title: "Cold fens" }, { title: "Cold Fens", ...unpaged }, { by: [] }],
  "A year apart": [{ ...talk, venue: `9th ${talk.venue}` }, { ...talk, year: 2015 }, { venue: `10th ${talk.venue}` }],
  "Another name of the journal": [
    { issue: "2" },
    { issue: "2", pages: undefined, venue: "Shitsugen Kenkyu" },
    { issue: undefined },
  ],
  "Heading or misspelling": [
    {},
    { title: `From the field: ${TITLE}`, pages: undefined },
    { title: `Study protocol: ${TITLE}` },
  ],
  Registration: [trial, { ...trial, year: 2016 }, { registryNumbers: ["NCT09000002"] }],
  "OpenAlex's record of a DOI": [
    { doi, database: "openalex" },
    { doi, title: "Moss clocks", ...unpaged },
    { by: ["Dask, Milo", "Velmar, T."] },
  ],
};

const findRule = (a, b) => matchRecords(normalizeRecord(article(a)), normalizeRecord(article(b))).rule?.name;

test.each(RULES.map(({ name }) => name))("%s", (name) => {
  const [first, second, change] = EXAMPLES[name];
  expect([findRule(first, second), findRule(second, first)]).toEqual([name, name]);
  expect(group([article(first), article(second)]).groups).toEqual([[0, 1]]);
  expect(group([article(first), article({ ...second, ...change })]).groups).toEqual([[0], [1]]);
});

test("the manual has the same table", () => {
  const rows = readFileSync("docs/methods/identity.md", "utf8").split("\n");
  const start = rows.indexOf("| Rule | Evidence |") + 2;
  expect(rows.slice(start, rows.indexOf("", start))).toEqual(
    RULES.map(({ name, evidence }) => `| ${name} | ${evidence} |`),
  );
});

test("a record without a registry number does not join two trials of one title", () => {
  const other = { ...trial, registryNumbers: ["NCT09000002"] };
  expect(group([trial, other, bare].map(article)).groups).toEqual([[0], [1], [2]]);
});
