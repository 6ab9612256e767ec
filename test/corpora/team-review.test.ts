// Two screeners and a referee take two real exports to the tables and the diagram, with the built binary.
// The expected numbers are counted here from the files, without b2g. The votes are rules on a paper's title.
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { textOf } from "../support/prisma.js";
import { newReview } from "../support/review.js";
import { shared } from "../support/shared.js";
import { fillWorkbook, readWorkbook } from "../support/workbook.js";

const SCOPUS = shared("corpora/exports/scopus-csv/data-science-education.csv");
const WOS = shared("corpora/exports/wos-plaintext/data-science-education.txt");

const REASONS = ["No course described", "No evaluation"];
const PROTOCOL = `screeners: {screening: 2, fulltext: 2}\nreasons: [${REASONS}]\nfields: {level: [school, university]}\n`;

const toKey = (title) => title.toLowerCase().replace(/[^a-z0-9]/g, "");

function readRecords() {
  const scopus = parse(readFileSync(SCOPUS), { bom: true, columns: true }).map(({ Title, DOI }) => [Title, DOI]);
  const entries = readFileSync(WOS, "utf8")
    .replace(/\r?\n {3}/g, " ")
    .split(/^ER\r?$/m)
    .slice(0, -1);
  const wos = entries.map((entry) => ["TI", "DI"].map((tag) => new RegExp(`^${tag} (.*)`, "m").exec(entry)?.[1] ?? ""));
  return [scopus, wos].map((records) => records.map(([title, doi]) => ({ title, doi: doi.toLowerCase() })));
}

/** Records are one work if they have the same DOI or the same title. */
function listWorks(records) {
  const works = [];
  for (const record of records) {
    const isKnown = works.some(({ doi, title }) => (doi && doi === record.doi) || toKey(title) === toKey(record.title));
    if (!isKnown) works.push(record);
  }
  return works;
}

const has = (pattern) => (work) => pattern.test(toKey(work.title));
const include = { decision: "include" };
const exclude = (reason) => ({ decision: "exclude", ...(reason && { reason }) });
const choose =
  (...rules) =>
  (work) =>
    rules.find(([pattern]) => has(pattern)(work))[1];

const VOTES = {
  screening: {
    Ana: choose([/course|curricul|teaching/, include], [/./, exclude()]),
    Ben: choose([/ethic/, { decision: "maybe" }], [/course|curricul|student/, include], [/./, exclude()]),
    Cai: choose([/teaching/, include], [/./, exclude()]),
  },
  fulltext: {
    Ana: choose([/framework|model|based/, exclude(REASONS[0])], [/design/, exclude(REASONS[1])], [/./, include]),
    Ben: choose([/model/, exclude(REASONS[1])], [/framework|based/, exclude(REASONS[0])], [/./, include]),
    Cai: choose([/model/, exclude(REASONS[1])], [/./, include]),
  },
};
const isMissing = has(/learning/);

/** What the rules give at a stage: each work's outcome, the conflicts, and Cohen's kappa. */
function simulate(works, stage) {
  const { Ana, Ben, Cai } = VOTES[stage];
  const isConflict = (work) => Ana(work).decision !== Ben(work).decision || Ana(work).reason !== Ben(work).reason;
  const outcome = (work) => (isConflict(work) ? Cai : Ana)(work);
  const share = (holds) => works.filter(holds).length / works.length;
  const observed = share((work) => Ana(work).decision === Ben(work).decision);
  const [byAna, byBen] = [Ana, Ben].map((vote) => (choice) => share((work) => vote(work).decision === choice));
  const chance = byAna("include") * byBen("include") + byAna("exclude") * byBen("exclude");
  return {
    conflicts: works.filter(isConflict).length,
    kappa: (observed - chance) / (1 - chance),
    accepted: works.filter((work) => outcome(work).decision === "include"),
    rejected: works
      .filter((work) => outcome(work).decision === "exclude")
      .map((work) => ({ ...work, ...outcome(work) })),
  };
}

test("two screeners and a referee, from two exports to the tables and the diagram", async () => {
  const [scopus, wos] = readRecords();
  const works = listWorks([...scopus, ...wos]);
  const screening = simulate(works, "screening");
  const assessed = screening.accepted.filter((work) => !isMissing(work));
  const fulltext = simulate(assessed, "fulltext");
  expect([scopus.length, wos.length, works.length]).toEqual([318, 146, 323]);
  expect(
    Math.min(screening.conflicts, fulltext.conflicts, screening.accepted.length - assessed.length),
  ).toBeGreaterThan(0);

  const review = await newReview();
  await review.ok("curate", "protocol", review.put("protocol.yaml", PROTOCOL));
  const strategy = review.put("search.txt", '"data science education"\n');
  for (const [file, label, hits] of [
    [SCOPUS, "Scopus", 318],
    [WOS, "Web of Science", 146],
  ]) {
    await review.ok(
      "seed",
      "--from-file",
      file,
      "--label",
      label,
      "--strategy",
      strategy,
      "--reported-hits",
      hits,
      "--searched-on",
      "2026-11-30",
    );
  }

  async function passSheet(name, dumpFlags, fill, ...applyFlags) {
    await review.ok("curate", "dump", ...dumpFlags, "--format", "xlsx", "--out", `${name}.xlsx`);
    const rows = fillWorkbook(review.path(`${name}.xlsx`), fill);
    await review.ok("curate", "apply", `${name}.xlsx`, ...applyFlags);
    return rows.length;
  }
  async function screen(stage, papers, expected) {
    for (const name of ["Ana", "Ben"]) {
      const extracted = (row) =>
        stage === "fulltext" && name === "Ana" && has(/undergraduate/)(row) && { level: "university" };
      const fill = (row) => ({ ...VOTES[stage][name](row), ...extracted(row) });
      expect(await passSheet(`${name}-${stage}`, ["--stage", stage, "--for", name], fill)).toBe(papers);
    }
    expect(await review.ok("read", "progress", "--stage", stage)).toMatchObject({
      total: papers,
      conflicts: expected.conflicts,
      agreement: { papers, kappa: expect.closeTo(expected.kappa, 3) },
    });
    const flags = ["--stage", stage, "--conflicts"];
    expect(await passSheet(`Cai-${stage}`, flags, VOTES[stage].Cai, "--final", "--by", "Cai")).toBe(expected.conflicts);
  }

  // Two conference papers have a different DOI in each database, so a person has to say that they are duplicates.
  await passSheet("pairs", ["--duplicates"], (row) => ({
    decision: toKey(row.title_a) === toKey(row.title_b) ? "same" : "different",
  }));
  await screen("screening", works.length, screening);
  const { papers } = await review.ok("read", "list", "--status", "accepted");
  await review.ok(
    "curate",
    "reject",
    "--stage",
    "retrieval",
    "--by",
    "Ana",
    "--ids",
    ...papers.filter(isMissing).map(({ id }) => id),
  );
  await screen("fulltext", assessed.length, fulltext);
  const linked = (await review.ok("read", "list", "--status", "accepted", "--limit", 3)).papers;
  await review.ok("curate", "link", "--ids", ...linked.map(({ id }) => id));

  const countReason = (wanted) => fulltext.rejected.filter(({ reason }) => reason === wanted).length;
  const counts = {
    database_results: 464,
    duplicates: 464 - works.length,
    records_screened: works.length,
    records_excluded: screening.rejected.length,
    dbr_sought_reports: screening.accepted.length,
    dbr_notretrieved_reports: screening.accepted.length - assessed.length,
    dbr_assessed: assessed.length,
    new_studies: fulltext.accepted.length - 2,
    new_reports: fulltext.accepted.length,
  };
  expect((await review.ok("read", "prisma")).flow).toMatchObject({
    ...counts,
    dbr_excluded: fulltext.rejected.length,
    records_pending: 0,
    dbr_pending: 0,
  });

  await review.ok("export", "--format", "prisma");
  await review.ok("export", "--format", "tables");
  const readTable = (name) => parse(review.read(`exports/${name}.csv`), { bom: true, columns: true });
  expect(Object.fromEntries(readTable("prisma").map(({ data, n }) => [data, Number(n)]))).toMatchObject(counts);
  const diagram = textOf(review.read("exports/prisma.svg"));
  for (const [label, count] of Object.entries({
    Scopus: 318,
    "Web of Science": 146,
    "Duplicate records": counts.duplicates,
    "Records screened": counts.records_screened,
    "Records excluded": counts.records_excluded,
    "sought for retrieval": counts.dbr_sought_reports,
    "not retrieved": counts.dbr_notretrieved_reports,
    "assessed for eligibility": counts.dbr_assessed,
    ...Object.fromEntries(REASONS.map((reason) => [reason, countReason(reason)])),
    "Studies included in review": counts.new_studies,
    "Reports of included studies": counts.new_reports,
  }))
    expect(diagram).toContain(`${label} (n = ${count})`);
  expect(readTable("recall").at(-1)).toMatchObject({
    read: `${works.length}`,
    accepted_so_far: `${screening.accepted.length}`,
  });

  // The two databases spell some titles differently, so a work is told by its DOI or else by its title.
  const identify = (row) =>
    works.findIndex(({ doi, title }) => (doi && doi === row.doi) || toKey(title) === toKey(row.title));
  const summarise = (rows, getValue) => rows.map((row) => `${identify(row)} ${getValue(row)}`).sort();
  const workbook = readWorkbook(review.path("exports/review.xlsx"));
  for (const read of [readTable, (name) => workbook[name]]) {
    expect(summarise(read("included"), ({ level }) => level)).toEqual(
      summarise(fulltext.accepted, (work) => (has(/undergraduate/)(work) ? "university" : "")),
    );
    expect(new Set(read("included").map(({ study }) => study)).size).toBe(counts.new_studies);
    expect(summarise(read("excluded"), ({ reason }) => reason)).toEqual(
      summarise(fulltext.rejected, ({ reason }) => reason),
    );
    expect(read("searches").map(({ source, records }) => `${source} ${records}`)).toEqual([
      "Scopus 318",
      "Web of Science 146",
    ]);
  }
  const methods = review.read("exports/methods.md");
  for (const { kappa, conflicts } of [screening, fulltext]) {
    expect(methods).toContain(`Cohen's kappa ${kappa.toFixed(2)}`);
    expect(methods).toContain(`a ruling of Cai (n = ${conflicts})`);
  }
  expect(methods).toContain(`${counts.new_studies} studies in ${counts.new_reports} reports`);
  await review.ok("validate", "--deep");
}, 600_000);
