import { existsSync, readFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { quickReview } from "../support/in-process.js";
import { range, work } from "../support/works.js";

const papers = (count) => Array.from({ length: count }, (_, at) => work(at + 1));
const namesIn = (rows) => rows.map((row) => row.source_id).sort();
/** The sheet, with the cells given for each paper filled in. */
const filled = (rows, cells) =>
  stringify(
    rows.map((row) => ({ ...row, ...cells[row.source_id] })),
    { header: true },
  );
const [yes, no] = [{ decision: "yes" }, { decision: "no" }];

describe("curate accept, reject and reset", () => {
  it("record who decided and why, once however often they are repeated", async () => {
    const review = await quickReview(papers(2));
    const args = ["curate", "reject", "--ids", "10.5555/W1", "--reason", "In mice", "--by", "ana"];
    expect(await review.ok(...args)).toMatchObject({ rejected_count: 1, changed_count: 1 });
    expect(await review.ok(...args)).toMatchObject({ rejected_count: 1, changed_count: 0 });
    await review.data("curate reset", { ids: ["W1"] });
    await review.data("curate accept", { ids: ["W1"], preview: true });
    expect((await review.call("curate accept", { ids: ["W1", "W9"] })).exit_code).toBe(2);
    expect(await review.decisions("W1")).toMatchObject([
      { action: "rejected", decided_by: "ana", reason: "In mice", stage: "screening" },
      { action: "reset", decided_by: null },
    ]);
    expect(await review.counts()).toEqual({ candidate: 2 });
  });

  it("treat a paper that is reset at full text as having passed screening, in PRISMA and in filters", async () => {
    const review = await quickReview([work(1, { year: 1990 }), work(2, { year: 1990 })]);
    await review.data("curate reject", { ids: ["W1"], stage: "fulltext" });
    await review.data("curate reset", { ids: ["W1"], stage: "fulltext" });
    expect((await review.data("curate filter", { year_gte: 2000 })).steps).toMatchObject([
      { criteria: "year >= 2000", excluded: 1 },
    ]);
    expect((await review.data("read prisma")).flow).toMatchObject({
      excluded_automatic: 1,
      records_pending: 0,
      dbr_sought_reports: 1,
      dbr_pending: 1,
      dbr_assessed: 0,
    });
  });

  it("warn when they overrule a later stage", async () => {
    const review = await quickReview(papers(1));
    await review.data("curate accept", { ids: ["W1"], stage: "fulltext" });
    expect((await review.call("curate reject", { ids: ["W1"] })).warnings.join()).toContain(
      "overrules one at a later stage",
    );
  });
});

describe("curate dump", () => {
  it("writes a sheet that a spreadsheet opens as it is, most relevant first", async () => {
    const review = await quickReview([
      work(1, { cites: [50, 51] }),
      work(2, { title: "=HYPERLINK(1) Café", abstract: "𝛽".repeat(20_000), is_retracted: true }),
      work(3, { cites: [1, 50, 51], authors: [1, 2], keywords: ["peat", "moss"], cited_by_count: 7 }),
    ]);
    await review.data("curate accept", { ids: ["W1"] });
    const { columns, csv_path } = await review.ok("curate", "dump");
    expect(columns.join()).toBe(
      "id,source_id,title,year,authors,venue,doi,keywords,cited_by_count,references_count,is_seed,openalex_url," +
        "scent_score,cluster,decision,note,reason,why,revision,abstract",
    );
    expect(readFileSync(csv_path).toString("hex", 0, 3)).toBe("efbbbf");
    const [near, far] = await review.dump();
    expect(near).toMatchObject({
      source_id: "W3",
      authors: "Ada Author1 | Ada Author2",
      keywords: "peat | moss",
      cited_by_count: "7",
      references_count: "3",
      is_seed: "True",
      cluster: "1",
      decision: "undecided",
      why: expect.stringContaining("cites 1 accepted paper"),
      revision: "0",
    });
    expect(Number(near.scent_score)).toBeGreaterThan(Number(far.scent_score));
    expect(far).toMatchObject({ title: "'=HYPERLINK(1) Café", why: expect.stringMatching(/^RETRACTED/) });
    expect(far.abstract).toMatch(/^𝛽+… \[cut to fit a cell\]$/u);
    expect(far.abstract.length).toBeLessThanOrEqual(32_767);
    expect(await review.data("curate dump", { limit: 1 })).toMatchObject({
      papers_exported: 1,
      count: 2,
      truncated: true,
      lifted_by: "--limit all",
    });
  });

  it("leaves a large library's clusters blank, and says so, until it is built", async () => {
    const coupled = (number) => work(number, { title: `Fen ${number.toString(36)}`, cites: [9000 + (number >> 1)] });
    const review = await quickReview(range(2, 5003).map(coupled));
    const { warnings } = await review.call("curate dump", { limit: 1 });
    expect(warnings.join()).toMatch(/cluster column is blank.*b2g build/);
    expect(await review.dump({ limit: 1 })).toMatchObject([{ cluster: "" }]);
    await review.data("build", { kind: ["bibliographic_coupling"] });
    expect(await review.dump({ limit: 1 })).toMatchObject([{ cluster: expect.stringMatching(/^\d+$/) }]);
  });

  it("backs up a file that was edited or that b2g did not write, and no other", async () => {
    const review = await quickReview(papers(2));
    await review.data("curate dump");
    expect((await review.data("curate dump", { limit: 1 })).backup_path).toBeNull();
    const edited = review.read("exports/curation.csv").replace("undecided", "yes");
    review.put("exports/curation.csv", edited);
    const { backup_path } = await review.data("curate dump", { preview: true });
    expect(existsSync(backup_path)).toBe(false);
    await review.data("curate dump");
    expect(readFileSync(backup_path, "utf8")).toBe(edited);
    const theirs = await review.data("curate dump", { out: review.put("mine.csv", "my notes") });
    expect(readFileSync(theirs.backup_path, "utf8")).toBe("my notes");
    for (const out of ["library.duckdb", "exports", "sheet.ods"])
      expect((await review.call("curate dump", { out })).error.code).toBe("USAGE_ERROR");
  });

  it("says when nothing is in scope", async () => {
    const review = await quickReview(papers(1));
    expect((await review.fails(2, "curate", "dump", "--scope", "candidates")).message).toContain("No paper but seeds");
    expect((await review.call("curate dump", { stage: "fulltext" })).error.message).toContain(
      "No paper awaits fulltext",
    );
  });
});

describe("curate apply", () => {
  it("takes a review through three stages, which no earlier sheet undoes", async () => {
    const review = await quickReview(papers(5));
    const screening = filled(await review.dump(), { W1: { ...yes, note: "=good" }, W2: yes, W3: yes, W4: no });
    expect(await review.ok("curate", "apply", review.put("one.csv", screening), "--by", "ana")).toMatchObject({
      accepted_count: 3,
      rejected_count: 1,
      skipped_count: 1,
      not_found_count: 0,
      total_rows: 5,
      conflicts: [],
    });
    expect(namesIn(await review.dump())).toEqual(["W5"]);
    await review.apply(filled(await review.dump({ stage: "retrieval" }), { W1: yes, W3: no }));
    const reports = await review.dump({ stage: "fulltext" });
    expect(namesIn(reports)).toEqual(["W1", "W2"]);
    const fulltext = filled(reports, { W1: yes, W2: { ...no, reason: "No control group" } });
    const misapplied = { csv: review.put("two.csv", fulltext), stage: "screening", preview: true };
    expect((await review.call("curate apply", misapplied)).warnings.join()).toContain("overrides the stage");
    await review.apply(fulltext);

    const everything = [];
    for (const stage of ["screening", "retrieval", "fulltext"])
      everything.push(filled(await review.dump({ scope: "all", stage }), {}));
    for (const sheet of [screening, fulltext, ...everything])
      expect(await review.apply(sheet, { by: "bo" })).toMatchObject({ changed_count: 0, conflicts: [] });
    expect(await review.counts()).toEqual({ accepted: 1, rejected: 3, candidate: 1 });
    expect((await review.decisions("W1"))[0]).toMatchObject({ note: "=good", decided_by: "ana", source: "sheet" });
    expect(await review.decisions("W2")).toMatchObject([
      { action: "accepted", stage: "screening" },
      { action: "rejected", stage: "fulltext", reason: "No control group" },
    ]);
  });

  it("points to the next sheet until the stage is done", async () => {
    const review = await quickReview(papers(2));
    const nextAfter = async (row, stage) => (await review.apply(`id,decision\n${row}\n`, { stage })).next_command;
    expect(await nextAfter("W1,yes")).toBe("b2g curate dump");
    expect(await nextAfter("W2,yes")).toBe("b2g build");
    expect(await nextAfter("W1,yes", "fulltext")).toBe("b2g curate dump --stage fulltext");
    expect(await nextAfter("W2,no", "fulltext")).toBe("b2g read prisma");
  });

  it("lists stale and disagreeing rows as conflicts, and applies the rest", async () => {
    const review = await quickReview(papers(3));
    const sheet = filled(await review.dump(), { W1: yes, W2: yes, W3: yes });
    await review.data("curate reject", { ids: ["W1"], by: "bo" });
    const { conflicts, ...counts } = await review.ok(
      "curate",
      "apply",
      review.put("s.csv", `${sheet}W2${",".repeat(14)}no\n`),
    );
    expect(counts).toMatchObject({ accepted_count: 1, skipped_count: 3, total_rows: 4 });
    expect(conflicts.map(({ kind }) => kind).sort()).toEqual(["later_decision", "rows_disagree"]);
    expect(await review.counts()).toEqual({ accepted: 1, rejected: 1, candidate: 1 });
    await review.apply(filled(await review.dump({ scope: "all" }), { W1: yes }));
    expect(await review.counts()).toEqual({ accepted: 2, candidate: 1 });
  });

  it("matches by any id, else by title, and never guesses", async () => {
    const review = await quickReview([
      work(1, { ids: { pmid: "https://pubmed.ncbi.nlm.nih.gov/771" } }),
      work(2, { title: "Café culture: in the fens" }),
      work(3, { title: "Editorial", year: 2001 }),
      work(4, { title: "Editorial", year: 2009 }),
      work(5),
    ]);
    const rows = [
      "771,,,",
      ",,CAFE CULTURE IN THE FENS.,",
      ",,Editorial,2009",
      ",,Editorial,",
      ",10.5555/other,Fen study 5,",
    ];
    const csv = review.put("s.csv", `pmid,doi,title,year,decision\n${rows.map((row) => `${row},1\n`).join("")}`);
    const { data, warnings } = await review.call("curate apply", { csv });
    expect(data).toMatchObject({
      accepted_count: 3,
      not_found_count: 1,
      conflicts: [{ rows: [5], kind: "several_papers" }],
    });
    expect(warnings.join()).toContain("row 6 (10.5555/other)");
    expect(namesIn((await review.data("read list", { status: "accepted", fields: ["source_id"] })).papers)).toEqual([
      "W1",
      "W2",
      "W4",
    ]);
  });

  it("applies the whole sheet or none of it", async () => {
    const review = await quickReview(papers(2));
    const error = await review.fails(
      2,
      "curate",
      "apply",
      review.put("s.csv", "id,decision\nW1,yes\nW2,perhaps not\n"),
    );
    expect(error.message).toContain("row 3");
    expect((await review.call("curate apply", { csv: "missing.csv" })).error.message).toContain("does not exist");
    expect(await review.apply("id,decision\nW1,yes\n", { preview: true })).toMatchObject({ accepted_count: 1 });
    expect(await review.counts()).toEqual({ candidate: 2 });
  });

  it("applies the very table that was imported, as a spreadsheet saved it", async () => {
    const review = await quickReview();
    const table =
      '\ufeffsep=;\nTitle;Year;DOI;Pages;Decision\n"Fens; a survey";2014,0;10.5555/fen.26;05-Sep;Accepted \n;;;;\n';
    await review.data("seed", { from_file: [review.put("table.csv", table)] });
    expect(await review.apply(table)).toMatchObject({ accepted_count: 1, total_rows: 1 });
  });
});

describe("curate filter", () => {
  it("counts each step, and keeps accepted papers and those that lack the value", async () => {
    const review = await quickReview([
      work(1, { year: 1990 }),
      work(2, { year: 1990, cited_by_count: 9 }),
      work(3, { year: null, cited_by_count: 9 }),
      work(4, { language: "de" }),
      work(5, { type: "book" }),
      work(6),
      work(7, { cited_by_count: 9, is_retracted: true }),
      work(8, { year: 2030 }),
    ]);
    await review.data("curate accept", { ids: ["W2"] });
    const flags = "--year-gte 2000 --year-lte 2020 --language English,es --type article --min-citations 1 --retracted";
    const { data, warnings } = await review.b2g("curate", "filter", ...flags.split(" "));
    expect(
      data.steps.map((step) => [step.name, step.count_before, step.excluded, step.count_after, step.unknown]),
    ).toEqual([
      ["year_gte", 8, 1, 7, 1],
      ["year_lte", 7, 1, 6, 1],
      ["language", 6, 1, 5, 0],
      ["type", 5, 1, 4, 0],
      ["min_citations", 4, 1, 3, 0],
      ["retracted", 3, 1, 2, 0],
    ]);
    expect(warnings.join()).toContain("Kept 1 accepted paper");
    expect(await review.data("status")).toMatchObject({
      loop_state: "FILTERED",
      counts_by_status: { accepted: 1, candidate: 1, rejected: 6 },
    });
    expect(await review.decisions("W1")).toMatchObject([{ source: "filter:year:gte:2000", decided_by: null }]);
  });

  it("refuses a call without criteria, and a criterion that would reject everything by mistake", async () => {
    const review = await quickReview(papers(1));
    const exits = [];
    for (const input of [{}, { type: ["artcle"] }, { language: ["Elvish"] }, { year_gte: 2020, year_lte: 2000 }])
      exits.push((await review.call("curate filter", input)).exit_code);
    expect(exits).toEqual([2, 1, 1, 1]);
    const { error } = await review.call("curate filter", { language: ["jp", "sp", "Portugese"] });
    expect(error.message).toMatch(/ja \(Japanese\).*es \(Spanish\).*pt \(Portuguese\)/);
  });
});
