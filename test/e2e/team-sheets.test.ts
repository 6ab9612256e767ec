import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { TWO_SCREENERS, teamReview } from "../support/team.js";

const FIELDS = "fields: {design: [before-after, None], sites: number, comments: text}";
const listPapers = (rows) => rows.map(({ source_id }) => Number(source_id.slice(1))).sort((a, b) => a - b);

/** The sheet as CSV, with the cells in `answers` filled in. They are given by paper number. */
const fill = (rows, answers) =>
  stringify(
    rows.map((row) => ({ ...row, ...answers[row.source_id?.slice(1)] })),
    { header: true },
  );
const [yes, no, maybe] = ["yes", "no", "maybe"].map((decision) => ({ decision }));
const tryApply = (review, content, flags) =>
  review.call("curate apply", { csv: review.put("sheet.csv", content), ...flags });

describe("the sheets of two screeners", async () => {
  const team = await teamReview(6, TWO_SCREENERS + FIELDS);

  test("are blind, carry the name, and hold only the papers that need that person's vote", async () => {
    const ana = fill(await team.dump({ for: "Ana" }), {
      1: { ...yes, note: "secret" },
      2: { ...no, reason: "wrong habitat" },
      3: maybe,
      4: yes,
    });
    expect((await tryApply(team, ana, { by: "bo" })).error.message).toContain("This sheet is for Ana");
    expect(await team.apply(ana)).toMatchObject({ accepted_count: 2, maybe_count: 1, votes: { cast: 4, waiting: 4 } });
    expect((await team.apply(ana)).votes.cast).toBe(0);
    expect(listPapers(await team.dump({ for: " ana" }))).toEqual([5, 6]);

    const bo = await team.dump({ for: "bo" });
    expect(listPapers(bo)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(JSON.stringify(bo)).not.toMatch(/\bana\b|secret|habitat|maybe|accepted|rejected/i);
    expect((await team.apply(fill(bo, { 1: yes, 2: yes, 3: no, 4: yes }))).votes).toMatchObject({
      decided: 2,
      conflicts: 2,
    });
    expect(listPapers(await team.dump({ for: "cy" }))).toEqual([5, 6]);
  });

  test("need --by where they name nobody, and a decision that was written into one is no vote", async () => {
    for (const flags of [{}, { propose: true }, { final: true }])
      expect((await tryApply(team, "id,decision\nW5,yes\n", flags)).exit_code).toBe(1);
    expect((await team.apply(fill(await team.dump({ scope: "all" }), {}), { by: "cy" })).votes).toBeUndefined();
  });

  test("leave conflicts, which a referee rules on with all votes in view", async () => {
    const conflicts = await team.dump({ conflicts: true });
    expect(conflicts.find(({ source_id }) => source_id === "W2")).toMatchObject({
      conflict: "decision",
      "vote: Ana": "rejected: Wrong habitat",
      "vote: bo": "accepted",
      decision: "",
    });
    const rulings = fill(conflicts, { 2: yes, 3: no });
    expect((await tryApply(team, rulings, { by: "cy" })).error.message).toContain("--final");
    expect(await team.apply(rulings, { by: "cy", final: true })).toMatchObject({
      changed_count: 2,
      unkept_columns: [],
    });
    expect([await team.where("status:accepted"), await team.where("status:conflict")]).toEqual([[1, 2, 4], []]);
    await team.reject("dee", 2, { final: true });
    expect((await team.apply(rulings, { by: "cy", final: true })).conflicts).toMatchObject([
      { kind: "later_decision" },
    ]);
  });

  test("for full texts have links, and nothing from screening", async () => {
    const sheet = await team.dump({ stage: "fulltext", for: "ana" });
    expect(listPapers(sheet)).toEqual([1, 4]);
    expect(sheet[0]).toMatchObject({ decision: "", note: "", why: "", doi_url: `https://doi.org/${sheet[0].doi}` });
  });

  test.each([
    [{ ...no, reason: "Too short" }, /row \d: "Too short" is not one of the protocol's reasons/],
    [{ sites: "many" }, /row \d: sites takes a number/],
    [{ design: "cohort" }, /row \d: design cannot be "cohort"/],
    [{ ...yes, workspace: "ws-0123456789" }, /written for another workspace/],
    [{ ...yes, id: "W5", doi: "" }, /has not passed screening/],
  ])("are refused whole for %j", async (cells, message) => {
    const sheet = fill(await team.dump({ stage: "fulltext", for: "ana" }), { 1: { ...yes, tags: "pilot" }, 4: cells });
    const { exit_code, error } = await tryApply(team, sheet);
    expect([exit_code, error.message]).toEqual([2, expect.stringMatching(message)]);
    expect(await team.where("tag:pilot")).toEqual([]);
  });

  test("keep tags and fields, also on an undecided row, and name other filled columns", async () => {
    const rows = (await team.dump({ stage: "fulltext", for: "ana" })).map((row) => ({
      ...row,
      Quality: "",
      Spare: "",
    }));
    const cells = { tags: "pilot; ask", design: "None", sites: "1,5", comments: "Two fens", Quality: "high" };
    expect(
      await team.apply(fill(rows, { 1: cells, 4: { ...no, reason: "No control site; Wrong habitat" } })),
    ).toMatchObject({
      annotated_count: 1,
      unkept_columns: ["Quality"],
    });
    const paper = await team.data("read show", { id: "W1" });
    expect([paper.tags.sort(), paper.extracted]).toEqual([
      ["ask", "pilot"],
      { design: "None", sites: 1.5, comments: "Two fens" },
    ]);
    expect((await team.decisions("W4")).at(-1)).toMatchObject({ reason: "Wrong habitat", note: "No control site" });
  });

  test("do not bring back votes that a reset voided, and still apply after a restore elsewhere", async () => {
    const sheet = fill(await team.dump({ for: "ana" }), { 5: yes, 6: yes });
    await team.accept("ana", 5);
    await team.reset("cy", 5);
    const restored = await quickReview();
    await restored.data("snapshot restore", { snapshot: (await team.data("snapshot create")).snapshot_dir });
    expect(await restored.apply(sheet)).toMatchObject({ votes: { cast: 1 }, conflicts: [{ kind: "later_decision" }] });
    expect((await tryApply(await teamReview(6), sheet)).error.message).toContain("another workspace");
  });
});

test("Rayyan's reviewers vote under their own names, also through a proposal", async () => {
  const team = await teamReview(4);
  const notes = [
    '{"Ana"=>"Included", "Bo K"=>"Included"} | USER-NOTES: {"Ana"=>["A fen"]} | RAYYAN-LABELS: pilot',
    '{"Ana"=>"Included", "Bo K"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: wrong outcome',
    '{"Ana"=>"Maybe"}',
    '{"Ana"=>"Excluded", "Bo K"=>"Excluded", "Cy"=>"Included"}',
  ];
  const rows = notes.map((note, at) => ({ key: at, doi: `10.5555/w${at + 1}`, notes: `RAYYAN-INCLUSION: ${note}` }));
  const { proposal } = await team.apply(stringify(rows, { header: true }), { propose: true });
  expect((await team.data("curate approve", { proposal: [proposal.id], by: "dee" })).votes.cast).toBe(8);
  expect((await team.apply(stringify(rows, { header: true }))).votes).toEqual({
    cast: 0,
    decided: 1,
    waiting: 1,
    conflicts: 2,
  });
  expect(await team.decisions("W2")).toMatchObject([
    { decided_by: "Ana", vote: "accepted", note: null },
    { decided_by: "Bo K", vote: "rejected", reason: null, note: "wrong outcome" },
  ]);
  expect((await team.decisions("W1")).map(({ note }) => note)).toEqual(["A fen", null, "A fen"]);
  expect(await team.where("tag:pilot")).toEqual([1]);
  await team.expectSound();
});

test("with one screener, maybe is kept only from a sheet with a name", async () => {
  const team = await teamReview(2, null);
  expect((await team.apply(fill(await team.dump(), { 1: maybe }))).skipped_count).toBe(2);
  await team.apply(fill(await team.dump({ for: "ana" }), { 1: maybe, 2: yes }));
  expect([await team.where("status:maybe"), await team.where("decided_by:ana")]).toEqual([[1], [2]]);
  expect((await team.call("curate dump", { for: "ana" })).exit_code).toBe(2);
});

test("a sheet of suspected duplicates merges some pairs and keeps others apart", async () => {
  const review = await quickReview();
  const titles = [
    "Moss cover on drained fens after ten years of rewetting",
    "Sedge roots and methane flux in cut raised bogs",
  ];
  const rows = titles.flatMap((title, at) =>
    ["a", "b"].map((side) => ({ title, authors: `Orlu${"xy"[at]}, Petra`, year: 2019, doi: `10.5555/${side}${at}` })),
  );
  await review.data("seed", { from_file: [review.put("papers.csv", stringify(rows, { header: true }))] });
  const pairs = await review.dump({ duplicates: true });
  expect(pairs.map(({ title_a, title_b }) => [title_a, title_b]).sort()).toEqual(titles.map((title) => [title, title]));
  const mark = (...words) =>
    stringify(
      pairs.map((pair, at) => ({ ...pair, decision: words[at] })),
      { header: true },
    );
  expect((await tryApply(review, mark("same", "yes"))).error.message).toContain('row 3: "yes"');
  expect(await review.apply(mark("Same", "different"))).toMatchObject({
    changed_count: 2,
    pairs: { same: 1, different: 1 },
  });
  expect(await review.data("read duplicates")).toMatchObject({ merged_count: 1, suspected_count: 0 });
  expect((await review.apply(mark("same", "different"))).changed_count).toBe(0);
  expect((await review.apply(mark("different", "same"))).conflicts).toHaveLength(2);
  expect((await review.call("validate")).error).toBeNull();
});
