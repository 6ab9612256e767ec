import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { expectFlowToAddUp } from "../support/flow.js";
import { quickReview } from "../support/in-process.js";
import { risOf, textOf } from "../support/prisma.js";
import { teamReview } from "../support/team.js";
import { readWorkbook } from "../support/workbook.js";
import { range } from "../support/works.js";

const readTable = (review, name) => parse(review.read(`exports/${name}.csv`), { bom: true, columns: true });

test("the tables and the methods of a team's review", async () => {
  const review = await quickReview();
  const file = review.put(
    "protocol.yaml",
    `question: Does <moss> return?
criteria: {include: [Drained fen], exclude: [Greenhouse]}
screeners: {screening: 2, fulltext: 2}
reasons: [Wrong habitat, No control site]
fields: {sites: number, habitat: text}\n`,
  );
  await review.data("curate protocol", { file });
  const strategy = '1 exp Fens/\n2 "moss, peat".ti\n';
  const from_file = [review.put("a.ris", risOf([1, 2, 3, 4])), review.put("b.ris", risOf([5, 6]))];
  const described = { label: "Embase", platform: "Ovid", searched_on: "2026-01-05", reported_hits: 6 };
  await review.data("seed", { from_file, ...described, strategy: review.put("search.txt", strategy) });
  await review.data("seed", {
    from_file: [review.put("c.ris", risOf([6, 7]))],
    label: "ICTRP",
    counted_as: "register",
  });
  const ids = (...numbers) => numbers.map((number) => `10.5555/w${number}`);
  const decide = (verb, by, numbers, flags) => review.data(`curate ${verb}`, { ids: ids(...numbers), by, ...flags });
  await decide("accept", "ana", [1, 2, 3, 4, 5]);
  await decide("accept", "bo", [1, 2, 3, 4]);
  await decide("reject", "ana", [6, 7]);
  await decide("reject", "bo", [5, 6, 7]);
  await decide("accept", "cy", [5], { final: true });
  for (const by of ["ana", "bo"]) {
    await decide("accept", by, [1, 2, 3], { stage: "fulltext" });
    await decide("reject", by, [4], { stage: "fulltext", reason: "No control site" });
  }
  await review.data("curate link", { ids: ids(1, 3), name: "Trial" });
  await review.data("curate tag", { ids: ids(1), add: ["pilot", "peat"] });
  await review.data("curate set", { ids: ids(1), field: ["sites=-12", "habitat==1+1"] });

  const { warnings } = await review.b2g("export", "--format", "tables");
  expect(warnings).toContainEqual(expect.stringContaining("pending on 1 paper"));
  expect(readTable(review, "included")).toMatchObject([
    { study: "Fen study 2 2001", doi: "10.5555/w2", sites: "" },
    { study: "Trial", doi: "10.5555/w1", tags: "peat; pilot", sites: "-12", habitat: "'=1+1" },
    { study: "Trial", doi: "10.5555/w3" },
  ]);
  expect(readTable(review, "excluded")).toMatchObject([
    { doi: "10.5555/w4", reason: "No control site", decided_by: "ana, bo" },
  ]);
  expect(readTable(review, "searches")).toMatchObject([
    {
      source: "Embase",
      platform: "Ovid",
      date: "2026-01-05",
      strategy,
      hits: "6",
      records: "6",
      files: "a.ris; b.ris",
    },
    { source: "ICTRP", counted_as: "register", platform: "", records: "2" },
  ]);

  const workbook = readWorkbook(review.path("exports/review.xlsx"));
  expect(Object.keys(workbook)).toEqual(["included", "excluded", "searches"]);
  expect(workbook.included[1]).toMatchObject({ year: 2000, sites: -12, habitat: "=1+1" });
  expect(workbook.searches[0].strategy).toBe(strategy);

  // Of 7 pairs of votes, 6 agree. By chance (5 × 4 + 2 × 3) / 49 would, so kappa is (42 − 26) / (49 − 26).
  const methods = review.read("exports/methods.md");
  for (const words of [
    "Does \\<moss\\> return? The inclusion criteria were: Drained fen.",
    "A search of Embase (via Ovid) on 2026-01-05 gave 6 records. A search of ICTRP (a register) gave 2 records.",
    "Of the 8 records from databases and registers, 1 was removed as a duplicate.",
    "7 records were screened, and 2 excluded.",
    "agreed on 85.7% of the 7 records that two or more voted on; Cohen's kappa 0.70.",
    "by votes that agreed (n = 6), or by a ruling of cy (n = 1).",
    "4 reports were assessed in full, and 1 excluded: No control site (n = 1).",
    "1 report still awaits assessment.",
    "includes 2 studies in 3 reports.",
    "- The date of the search of ICTRP",
  ])
    expect(methods).toContain(words);
});

test("one screener who stops early: automation in the diagram, the recall curve, and no claim beyond the log", async () => {
  const review = await teamReview(100, null);
  await review.accept("ana", range(1, 10));
  await review.reject("ana", range(11, 96));
  await review.data("curate stop", { by: "ana" });
  const report = await review.data("read prisma");
  expect(report.flow).toMatchObject({
    excluded_automatic: 4,
    excluded_by_stop: 4,
    records_screened: 96,
    records_excluded: 86,
  });
  expectFlowToAddUp(report, await review.data("status"));

  await review.data("export", { format: "prisma" });
  const diagram = textOf(review.read("exports/prisma.svg"));
  expect(diagram).toContain("automation tools (n = 4) Stopping test (n = 4)");
  expect(diagram).toContain("read best first or at random");
  expect(textOf(review.read("exports/recall.svg"))).toMatch(/96 records read .* 10 accepted.* Shaded: 4 records/);
  expect(readTable(review, "recall").map((row) => Number(row.accepted_so_far))).toEqual(
    range(1, 96).map((read) => Math.min(read, 10)),
  );

  await review.data("export", { format: "tables" });
  const [text, gaps] = review.read("exports/methods.md").split("## Not recorded");
  expect(text).toMatch(/4 records were excluded by automation, without being read: Stopping test \(recall 0\.95/);
  expect(text).toContain("decided by one screener, ana (n = 96)");
  expect(text).toContain("includes 10 reports, as accepted at screening");
  expect(text).not.toMatch(/independent|kappa|vote|in full|studies|criteria/);
  expect(gaps).toMatch(/criteria.*date.*full texts.*one study/s);
  expect(readTable(review, "excluded")).toEqual([]);
});
