import fc from "fast-check";
import { expect, test } from "vitest";
import { createMatcher } from "../../../src/domain/query/search/match.js";
import { parseEquation } from "../../../src/domain/query/search/parse.js";
import { workToRecord } from "../../../src/sources/formats/openalex-work.js";
import { planSearch } from "../../../src/sources/openalex/plan.js";
import { startOpenAlex } from "../../support/openalex-server.js";
import { range, work } from "../../support/works.js";
import { listIds, open } from "./open.js";

const plan = (text, most = 200) => planSearch(parseEquation(text), most, false);
const sent = (text) =>
  plan(text).executed_query.replaceAll("&include_pulled=true", "").replaceAll("title_and_abstract", "text");

test.each([
  ["moss AND (fen OR bog)", "search.text=moss AND (fen OR bog)", undefined],
  ["NOT fen AND moss", "search.text=moss AND NOT fen", undefined],
  ["moss or fen", "search.text=moss OR fen", /Read or as the operator OR/],
  ["moss OR fen AND bog", "search.text=moss OR (fen AND bog)", /without parentheses/],
  ["TS=(moss)", "search.text=moss", /keywords are not searched/],
  ["AB=(moss)", "search.text=moss", /titles as well/],
  ['"moss, lichen"', 'search.text="moss, lichen"', /Punctuation/],
  ['"moss | !lichen\\"', 'search.text="moss lichen"', /Punctuation/],
  ["moss* AND fen", "search.text.exact=moss* AND fen", /stems no word/],
  ['"reed bed*"', 'search.text.exact="reed bed*"', /stems no word/],
  ['"cold reed bed*" OR fen', 'search.text.exact=("cold reed" AND bed*) OR fen', /match more works/],
  ['moss NOT "reed bed*"', "search.text.exact=moss AND NOT (reed AND bed*)", /exclude more works/],
  ["moss NEAR/3 fen", 'search.text="moss fen"~3 OR "fen moss"~3', /NEAR\/3 fen is sent as/],
  ["moss PRE/0 (fen OR bog)", 'search.text="moss fen" OR "moss bog"', /is sent as/],
  ["moss* W/3 fen", "search.text.exact=moss* AND fen", /W\/3 .* sent as AND/],
  ["TI=moss", "search.title=moss", undefined],
  ["TI=moss AND fen", "search.text=fen&search.title=moss", undefined],
  ["TI=moss NOT fen", "search.text=moss AND NOT fen&search.title=moss", undefined],
  ["moss NOT TI=fen", "search.text=moss, then in titles: NOT fen", /NOT fen is applied to the titles/],
  ["TI=moss OR fen", "search.title=moss\nsearch.text=fen", /2 searches/],
  [
    "moss AND PY=(2019 OR 2020) AND LA=German NOT DT=letter",
    "search.text=moss&filter=from_publication_date:2019-01-01,to_publication_date:2020-12-31,type:!letter,language:de",
    /guesses languages/,
  ],
  [
    "moss NOT PY=2019",
    "search.text=moss&filter=to_publication_date:2018-12-31\nsearch.text=moss&filter=from_publication_date:2020-01-01",
    /2 searches/,
  ],
])("%s", (text, query, report) => {
  expect(sent(text)).toBe(query);
  if (report) expect(plan(text).translation_report.join("\n")).toMatch(report);
  else expect(plan(text).translation_report).toEqual([]);
});

test.each([
  ["moss OR *fen", /wildcard in \*fen, at character 9/],
  ["mo*", /wildcard in mo\*/],
  ["moss~5", /2 edits/],
  ["moss AND PY=2019 AND PY=2020", /exclude each other/],
  [
    `moss NOT (${range(1, 900)
      .map((n) => `fen${n}`)
      .join(" OR ")})`,
    /no OR group to split/,
  ],
])("what cannot be expressed is an error: %#", (text, message) => expect(() => plan(text)).toThrow(message));

test("a plan prices every page of every search", () => {
  expect([plan("moss", 1), plan("moss", 201), plan("TI=moss OR fen", 200)].map(({ credits }) => credits)).toEqual([
    10, 30, 40,
  ]);
  expect(["type:review", "title.search:moss"].map((native) => planSearch({ native }, 100, false).credits)).toEqual([
    1, 10,
  ]);
});

test("an over-long OR group is split, and its results combined", async () => {
  const works = range(1, 900).map((n) =>
    work(n, { title: `Peat sedge${n} and sedge${901 - n}${n % 9 ? "" : " moss"}` }),
  );
  const server = await startOpenAlex({ works });
  const equation = parseEquation(
    `moss AND (${range(1, 900)
      .map((n) => `sedge${n}`)
      .join(" OR ")})`,
  );
  const { works: found, total, exact } = await open(server).search(equation, Infinity);
  expect({ found: found.length, total, exact }).toEqual({ found: 100, total: 100, exact: true });
  expect(server.usage.statuses).toEqual([200, 200, 200]);
});

test("whatever mix of fields, limits and NOT is sent, the server returns what the equation means", async () => {
  const words = ["moss", "fen", "bog"];
  const some = (bits) => words.filter((_, at) => bits & (1 << at)).join(" ");
  const works = range(0, 63).map((n) =>
    work(n + 1, {
      title: `On ${some(n)}`,
      abstract: `Of ${some(n >> 3)}`,
      year: 2018 + (n % 5),
      type: n % 3 ? "article" : "review",
    }),
  );
  const server = await startOpenAlex({ works });
  const leaf = fc.constantFrom(...words, "TI=(moss)", "TI=(fen)", "PY=2019-2020", "DT=(review)");
  const pair = (side) =>
    fc.tuple(side, fc.constantFrom("AND", "OR", "NOT", "OR NOT"), side).map((parts) => `(${parts.join(" ")})`);
  for (const text of fc.sample(pair(fc.oneof(leaf, pair(leaf))), { seed: 4, numRuns: 80 })) {
    const equation = parseEquation(`(moss OR bog) AND ${text}`);
    const expected = listIds(works.map((one) => workToRecord(one)).filter(createMatcher(equation.expression)));
    const found = await open(server)
      .search(equation, Infinity)
      .catch((error) => {
        expect(error.message).toMatch(/exclude each other/);
        return { works: [] };
      });
    expect(listIds(found.works).sort(), text).toEqual(expected.sort());
  }
});

test("a ? at the end of a word is widened to *, unless the word is the whole search", () => {
  expect(plan("biofilm? AND wom?n")).toMatchObject({
    executed_query: expect.stringContaining("=biofilm* AND wom?n&"),
    translation_report: expect.arrayContaining([expect.stringContaining("biofilm? is sent as biofilm*")]),
  });
  expect(plan("biofilm?").executed_query).toContain("=biofilm?&");
});
