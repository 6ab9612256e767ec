import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { expectFlowToAddUp } from "../support/flow.js";
import { quickReview } from "../support/in-process.js";
import { named, risOf, textOf } from "../support/prisma.js";

const STRATEGY = '1\texp Fens/ or "tourbière".ti,ab.\r\n2  ```moss*```\r\n\r\n3  1 and 2  \r\n';

/** Imports one RIS file for each entry of `files`, in one call. Returns the envelope. */
async function seed(review, files, flags) {
  const from_file = Object.entries(files).map(([name, numbers]) => review.put(`${name}.ris`, risOf(numbers)));
  const envelope = await review.call("seed", { from_file, ...flags });
  expect(envelope.error).toBeNull();
  return envelope;
}

async function exportPrisma(review, flags) {
  await review.data("export", { format: "prisma", ...flags });
  const rows = parse(review.read("exports/prisma.csv"), { columns: true });
  return {
    diagram: textOf(review.read("exports/prisma.svg")),
    table: Object.fromEntries(rows.map(({ data, n }) => [data, n])),
    appendix: review.read("exports/prisma.md"),
  };
}

const listHitWarnings = ({ warnings }) => warnings.filter((warning) => warning.includes("reported"));

describe("a search's description", () => {
  test("is shared by the files of one call, and corrected by importing them again", async () => {
    const review = await quickReview();
    const parts = { a: [1, 2, 3], b: [4, 5] };
    const strategy = review.put("search.txt", Buffer.from(`\ufeff${STRATEGY}`, "utf16le"));
    const flags = { label: "Embase", platform: "Ovid", strategy, reported_hits: 6 };
    for (const preview of [true, false]) {
      expect(listHitWarnings(await seed(review, parts, { ...flags, preview }))).toEqual([
        expect.stringMatching(/reported 6 hits, but its 2 files hold 5 records/),
      ]);
    }
    await seed(review, { c: [5, 6], d: [7] });
    const described = {
      source: "Embase",
      platform: "Ovid",
      strategy: STRATEGY,
      reported_hits: 6,
      counted_as: "database",
      group: 1,
    };
    const plain = { platform: null, strategy: null, reported_hits: null, counted_as: "database" };
    const before = await review.ok("read", "prisma");
    expect(before.searches).toMatchObject([described, described, { ...plain, group: 3 }, { ...plain, group: 4 }]);
    const { diagram, appendix } = await exportPrisma(review);
    expect(diagram).toContain("Embase (n = 5)");
    expect(diagram).toContain("Embase reported 6 hits");
    expect(appendix.match(/^### .*Embase/gm)).toHaveLength(1);
    expect(appendix).toContain(`\n${STRATEGY.replaceAll("\r", "")}\`\`\`\`\n`);

    expect(listHitWarnings(await seed(review, { a: parts.a }, { reported_hits: 5, platform: "Embase.com" }))).toEqual(
      [],
    );
    await seed(review, { renamed: parts.b }, { searched_on: "2026-03-01" });
    const after = await review.data("read prisma");
    const corrected = { ...described, platform: "Embase.com", reported_hits: 5 };
    expect(after.searches).toMatchObject([corrected, { ...corrected, date: "2026-03-01" }, plain, plain]);
    expect(after.flow).toEqual(before.flow);

    // A forgotten part joins its search. The same records under another name and label are another search.
    await seed(review, { a: parts.a, e: [8] }, { label: "Embase" });
    await seed(review, { medline: parts.b }, { label: "MEDLINE" });
    await seed(review, { b: parts.b }, { counted_as: "register" });
    const { searches, flow } = await review.data("read prisma");
    expect(searches.map(({ group }) => group)).toEqual([1, 2, 3, 4, 1, 6]);
    expect(searches[4]).toMatchObject(corrected);
    expect(flow).toMatchObject({ database_results: 9, register_results: 2, duplicates: 3 });
  });

  test("is refused if it cannot be kept, and nothing is imported", async () => {
    const review = await quickReview();
    const from_file = [review.put("a.ris", risOf([1]))];
    for (const [flags, code, cause] of [
      [{ from_file, strategy: "missing.txt" }, 1, /not a file/],
      [{ from_file, strategy: review.put("empty.txt", " \n") }, 2, /is empty/],
      [
        { from_file, strategy: review.put("search.docx", Buffer.from("PK\x03\x04\x14\0\0\0\x08\0word")) },
        2,
        /not plain text/,
      ],
      [{ from_file, counted_as: "blog" }, 1, /website/],
      [{ ids: ["W1"], platform: "Ovid" }, 1, /--platform goes with --from-file/],
    ]) {
      expect(await review.call("seed", flags)).toMatchObject({
        exit_code: code,
        error: { message: expect.stringMatching(cause) },
      });
    }
    expect((await review.data("status")).total_papers).toBe(0);
  });
});

test("each search is counted in its box, and studies beside reports", async () => {
  const review = await quickReview();
  await seed(review, { web: [1, 7, 8] }, { counted_as: "website" });
  await seed(review, { db: [1, 2, 3, 4] }, { label: "Scopus" });
  await seed(review, { trials: [4, 5, 6] }, { label: "ICTRP", counted_as: "register" });
  await seed(review, { ngo: [8, 9] }, { counted_as: "organisation" });
  await seed(review, { cited: [10, 11, 2] }, { counted_as: "citations" });
  await review.data("curate accept", { ids: named([1, 5, 7, 9]) });
  const report = await review.data("read prisma");
  expect(report.flow).toMatchObject({
    database_results: 4,
    register_results: 3,
    duplicates: 1,
    records_screened: 6,
    website_results: 2,
    organisation_results: 1,
    citations_results: 2,
    other_duplicates: 3,
    dbr_included: 2,
    other_included: 2,
    new_reports: 4,
    new_studies: null,
  });
  expectFlowToAddUp(report, await review.data("status"));

  await review.data("curate link", { ids: named([1, 5, 6]) });
  const { diagram, table } = await exportPrisma(review);
  for (const words of [
    "Records identified (n = 7) Databases (n = 4) Scopus (n = 4) Registers (n = 3) ICTRP (n = 3)",
    "Records identified (n = 5) Websites (n = 2) Organisations (n = 1) Citation searching (n = 2)",
    "Studies included in review (n = 3) Reports of included studies (n = 4)",
  ])
    expect(diagram).toContain(words);
  expect(diagram).not.toContain("one study is not recorded");
  expect(table).toMatchObject({
    register_specific_results: "ICTRP, 3",
    website_results: "2",
    new_studies: "3",
    total_studies: "3",
    total_reports: "4",
    previous_studies: "0",
    previous_reports: "0",
    total_studies_ma: "NA",
    total_reports_ma: "NA",
    dbr_excluded: "Not recorded",
  });

  await review.data("curate unlink", { ids: named([1, 5]) });
  expect((await review.data("read prisma")).flow.new_studies).toBeNull();
  await review.ok("curate", "protocol", review.put("protocol.yaml", "question: Does moss return?\n"));
  expect((await review.data("read prisma")).flow.new_studies).toBe(4);
});

test("a trial register's export counts as a register, and is suggested with the article that names its trial", async () => {
  const review = await quickReview();
  const trials =
    "NCT Number,Study Title,Study URL,Study Status,Conditions,Interventions\nNCT01234567,Moss in Fens,https://clinicaltrials.gov/study/NCT01234567,COMPLETED,Drainage,Rewetting\n";
  const from_file = [
    review.put("ctg-studies.csv", trials),
    review.put("a.ris", risOf([1]).replace("ER", "AB  - Registration: NCT01234567.\nER")),
  ];
  await review.data("seed", { from_file });
  const { flow, sources } = await review.data("read prisma");
  expect(flow).toMatchObject({ database_results: 1, register_results: 1 });
  expect(sources).toContainEqual({ name: "ClinicalTrials.gov", counted_as: "register", records: 1 });
  expect((await review.data("read studies")).suggested).toMatchObject([{ reason: "registry number NCT01234567" }]);
  await review.data("seed", { from_file: from_file.slice(0, 1), counted_as: "database" });
  await review.data("seed", { from_file });
  expect((await review.data("read prisma")).flow).toMatchObject({ database_results: 2, register_results: 0 });
});

test("an updated review counts what is new since a snapshot", async () => {
  const review = await quickReview();
  const decide = (verb, numbers, flags) => review.data(`curate ${verb}`, { ids: named(numbers), ...flags });
  await seed(review, { first: [1, 2, 3, 4, 5, 6] }, { label: "Scopus" });
  await decide("reject", [4, 5, 6]);
  await decide("accept", [1, 2, 3], { stage: "fulltext" });
  await review.data("curate link", { ids: named([1, 2]) });
  await review.data("snapshot create", { name: "published" });

  await seed(review, { second: [3, 4, 7, 8, 9, 10, 11] }, { label: "Scopus" });
  await decide("reject", [7]);
  await decide("reject", [8], { stage: "fulltext", reason: "No control" });
  await decide("accept", [9, 10, 11], { stage: "fulltext" });
  await review.data("curate link", { ids: named([3, 9]) });
  const update = await review.ok("read", "prisma", "--since", "published");
  expect(update.flow).toMatchObject({
    database_results: 7,
    duplicates: 2,
    previous_duplicates: 2,
    records_screened: 5,
    records_excluded: 1,
    dbr_assessed: 4,
    dbr_excluded: 1,
    other_duplicates: 0,
    previous_studies: 2,
    previous_reports: 3,
    new_studies: 2,
    new_reports: 3,
    total_studies: 4,
    total_reports: 6,
  });
  expect(update.searches).toMatchObject([{ query: "second.ris", records: 7 }]);
  expect(update.notes).toHaveLength(1);
  expect((await review.data("read prisma")).flow).toMatchObject({
    database_results: 13,
    new_studies: 4,
    new_reports: 6,
  });
  const { diagram, table } = await exportPrisma(review, { since: "published" });
  for (const words of [
    "previous version of review (n = 2)",
    "new studies via databases",
    "Scopus (n = 7)",
    "Total studies included in review (n = 4)",
  ])
    expect(diagram).toContain(words);
  expect(table).toMatchObject({ previous_studies: "2", previous_reports: "3", total_studies: "4", total_reports: "6" });

  // A rejection is undone, and a report of the previous version is excluded.
  await decide("accept", [5], { stage: "fulltext" });
  await decide("reject", [2], { stage: "fulltext" });
  const { flow, notes } = await review.data("read prisma", { since: "published" });
  expect(flow).toMatchObject({
    database_results: 8,
    records_screened: 6,
    previous_reports: 3,
    new_reports: 4,
    total_reports: 6,
  });
  expect(notes.join(" ")).toMatch(/1 paper that it left undecided.*totals are not the sum/);

  expect((await review.call("read prisma", { since: "publishd" })).error.message).toMatch(/Did you mean published/);
  expect((await review.call("export", { format: "ris", since: "published" })).exit_code).toBe(1);
});
