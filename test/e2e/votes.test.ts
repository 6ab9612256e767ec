import { describe, expect, test } from "vitest";
import { quickReview } from "../support/in-process.js";
import { TWO_SCREENERS, teamReview } from "../support/team.js";

const FULLTEXT = { stage: "fulltext" };
const FINAL = { final: true };

// Each test has papers of its own.
describe("with two screeners", async () => {
  const team = await teamReview(24);
  const passScreening = (numbers) => team.accept("cy", numbers, FINAL);

  test.each([
    ["accept", {}],
    ["reject", { propose: true }],
    ["accept", FINAL],
    ["maybe", {}],
    ["reset", {}],
  ])("curate %s %j needs a name", async (verb, flags) => {
    expect(await team.attempt(verb, undefined, 1, flags)).toMatchObject({
      exit_code: 1,
      error: { message: expect.stringContaining("--by is required") },
    });
  });

  test("a paper is decided once two people agree, however they spell their names", async () => {
    expect(await team.accept("Ana", 1, { note: "A fen" })).toMatchObject({ changed_count: 0, votes: { waiting: 1 } });
    expect((await team.accept(" ana ", 1)).votes).toEqual({ cast: 0, decided: 0, waiting: 1, conflicts: 0 });
    expect(await team.status(1)).toBe("candidate");
    expect(await team.accept("bo", 1)).toMatchObject({ changed_count: 1, votes: { decided: 1 } });
    expect(await team.decisions("W1")).toMatchObject([
      { action: "voted", vote: "accepted", decided_by: "Ana", note: "A fen" },
      { action: "voted", vote: "accepted", decided_by: "bo" },
      { action: "accepted", source: "votes", decided_by: "Ana, bo" },
    ]);
    expect(await team.where("decided_by:bo")).toEqual([1]);
  });

  test("differing votes are a conflict until one is replaced, and both stay in the history", async () => {
    await team.accept("ana", 2);
    await team.reject("bo", 2, { reason: "wrong  habitat." });
    expect((await team.ok("read", "conflicts")).conflicts).toMatchObject([
      {
        stage: "screening",
        kind: "decision",
        votes: [
          { by: "ana", decision: "accepted", reason: null, note: null },
          { by: "bo", decision: "rejected", reason: "Wrong habitat" },
        ],
      },
    ]);
    expect([await team.status(2), await team.where("status:conflict")]).toEqual(["candidate", [2]]);
    expect((await team.data("status")).conflicts).toBe(1);
    expect((await team.attempt("accept", "bo", 2)).warnings.join()).toContain("replaces an earlier vote of bo");
    expect([await team.status(2), await team.conflicts(2)]).toEqual(["accepted", []]);
    expect((await team.decisions("W2")).map(({ vote }) => vote)).toEqual([
      "accepted",
      "rejected",
      "accepted",
      undefined,
    ]);
  });

  test("a differing vote after the decision leaves the status and lists a conflict", async () => {
    for (const by of ["ana", "bo"]) await team.accept(by, 3);
    await team.reject("dee", 3);
    expect([await team.status(3), await team.conflicts(3)]).toEqual(["accepted", ["decision"]]);
  });

  test("a maybe is a conflict only once all votes are in", async () => {
    await team.maybe("ana", 4);
    expect([await team.conflicts(4), await team.where("status:maybe")]).toEqual([[], [4]]);
    await team.maybe("bo", 4);
    expect(await team.conflicts(4)).toEqual(["maybe"]);
    await team.reject("cy", 4, FINAL);
    expect([await team.conflicts(4), await team.where("status:maybe")]).toEqual([[], []]);
  });

  test("different reasons conflict at fulltext, and go by precedence at screening", async () => {
    await team.reject("ana", 5, { reason: "No control site" });
    await team.reject("bo", 5, { reason: "Wrong habitat" });
    expect((await team.decisions("W5")).at(-1)).toMatchObject({ action: "rejected", reason: "Wrong habitat" });
    await passScreening([6, 7]);
    await team.reject("ana", [6, 7], { ...FULLTEXT, reason: "No control site" });
    await team.reject("bo", 6, { ...FULLTEXT, reason: "Wrong habitat" });
    await team.reject("bo", 7, FULLTEXT);
    expect([await team.status(6), await team.conflicts(6)]).toEqual(["accepted", ["reason"]]);
    expect((await team.decisions("W7")).at(-1)).toMatchObject({ action: "rejected", reason: "No control site" });
    expect((await team.data("read conflicts", FULLTEXT)).count).toBe(1);
  });

  test("a reason that is not on the list is refused, except for a report that was not retrieved", async () => {
    const { exit_code, error } = await team.attempt("reject", "ana", 8, { reason: "Wrong habit" });
    expect([exit_code, error.message]).toEqual([2, expect.stringContaining('did you mean "Wrong habitat"')]);
    expect(await team.decisions("W8")).toEqual([]);
    await passScreening(8);
    await team.reject("ana", 8, { stage: "retrieval", reason: "Out of print" });
    expect(await team.status(8)).toBe("rejected at retrieval");
  });

  test("votes neither undo a ruling nor conflict with it, and another ruling replaces it", async () => {
    await team.accept("cy", 9, FINAL);
    for (const by of ["ana", "bo"]) await team.reject(by, 9);
    expect([await team.status(9), await team.conflicts(9)]).toEqual(["accepted", []]);
    expect((await team.attempt("reject", "dee", 9, FINAL)).warnings.join()).toContain("the decision of cy");
    expect((await team.decisions("W9")).at(-1)).toMatchObject({ action: "rejected", decided_by: "dee", final: true });
  });

  test("a ruling on a late conflict at screening keeps the full-text decision", async () => {
    for (const by of ["ana", "bo"]) await team.accept(by, 10);
    await team.reject("cy", 10, { ...FULLTEXT, ...FINAL });
    for (const by of ["ana", "bo"]) await team.reject(by, 10);
    expect([await team.status(10), await team.conflicts(10)]).toEqual(["rejected at fulltext", ["decision"]]);
    await team.accept("cy", 10, FINAL);
    expect([await team.status(10), await team.conflicts(10)]).toEqual(["rejected at fulltext", []]);
    await team.expectSound();
  });

  test("a reset voids the ruling and the votes at that stage and later ones", async () => {
    for (const by of ["ana", "bo"]) await team.accept(by, [11, 12]);
    await team.accept("ana", [11, 12], FULLTEXT);
    await team.accept("cy", 11, { ...FULLTEXT, ...FINAL });
    await team.reset("cy", 11);
    await team.reset("cy", 12, FULLTEXT);
    const voided = async (id) => (await team.decisions(id)).flatMap((event) => event.void ?? []);
    expect(await voided("W11")).toEqual([true, true, true]);
    expect(await voided("W12")).toEqual([false, false, true]);
    await team.accept("bo", 11);
    expect(await team.status(11)).toBe("candidate");
    await team.accept("ana", 11);
    await team.accept("bo", [11, 12], FULLTEXT);
    expect([await team.status(11), await team.status(12)]).toEqual(["accepted", "candidate at fulltext"]);
  });

  test("a reset of an undecided paper voids its votes, but not those of an earlier stage", async () => {
    await team.accept("ana", 13);
    await team.reject("bo", 13);
    expect((await team.reset("cy", 13, FULLTEXT)).changed_count).toBe(0);
    expect(await team.conflicts(13)).toEqual(["decision"]);
    await team.reset("cy", 13);
    expect(await team.conflicts(13)).toEqual([]);
  });

  test("only a ruling skips screening", async () => {
    for (const stage of ["retrieval", "fulltext"])
      expect((await team.attempt("reject", "ana", 14, { stage })).exit_code).toBe(2);
    await team.accept("cy", 14, { ...FULLTEXT, ...FINAL });
    expect(await team.status(14)).toBe("accepted at fulltext");
  });

  test("approval casts every proposer's votes, and a proposal without a name is the approver's", async () => {
    const propose = async (verb, by, numbers) => (await team[verb](by, numbers, { propose: true })).proposal.id;
    const proposal = [
      await propose("accept", "agent", [15, 16, 17]),
      await propose("accept", "ana", 15),
      await propose("reject", "ana", 16),
      await propose("maybe", "bo", 18),
    ];
    const approved = await team.ok("curate", "approve", "--proposal", ...proposal, "--by", "cy");
    expect(approved.votes).toEqual({ cast: 6, decided: 1, waiting: 2, conflicts: 1 });
    expect(approved.conflicts.map(({ title }) => title)).toEqual(["Fen study 16"]);
    expect(await team.decisions("W17")).toMatchObject([{ action: "voted", decided_by: "agent" }]);

    const other = await teamReview(1, null);
    const { id } = (await other.accept(undefined, 1, { propose: true })).proposal;
    await other.setProtocol(TWO_SCREENERS);
    await other.data("curate approve", { proposal: [id], by: "cy" });
    expect(await other.decisions("W1")).toMatchObject([{ action: "voted", decided_by: "cy" }]);
  });

  test("a proposed vote outlasts other people's votes, but not a reset", async () => {
    const approve = (id) => team.call("curate approve", { proposal: [id], by: "cy" });
    const [first, second] = [
      await team.reject("agent", 19, { propose: true }),
      await team.reject("agent", 20, { propose: true }),
    ];
    for (const by of ["ana", "bo"]) await team.accept(by, [19, 20]);
    await team.reset("cy", 20);
    expect((await approve(first.proposal.id)).data.votes.conflicts).toBe(1);
    expect((await approve(second.proposal.id)).error.subcode).toBe("STALE_PROPOSAL");
  });

  test("votes follow their paper through a merge and a split, and neither decides it", async () => {
    await team.reject("ana", 21);
    await team.accept("bo", 21);
    await team.accept("ana", 22);
    await team.data("curate merge", { ids: ["W21", "W22"] });
    expect([await team.status(21), await team.conflicts(21), await team.conflicts(22)]).toEqual(["candidate", [], []]);
    expect((await team.call("read progress")).warnings.join()).toContain("1 undecided paper has enough votes");
    await team.data("curate split", { ids: ["W21"] });
    expect(await team.conflicts(21)).toEqual(["decision"]);
    await team.data("curate merge", { ids: ["W21", "W22"] });
    await team.accept("bo", 21);
    expect(await team.status(22)).toBe("accepted");
  });

  test("one paper's reset does not void the votes of the paper that it is merged with", async () => {
    await team.accept("ana", 23);
    await team.reject("bo", 24);
    await team.reset("cy", 24);
    await team.data("curate merge", { ids: ["W23", "W24"] });
    await team.accept("dee", 23);
    expect(await team.status(23)).toBe("accepted");
  });

  test("a snapshot holds the protocol and the votes", async () => {
    const { snapshot_dir } = await team.data("snapshot create");
    const restored = await quickReview();
    await restored.data("snapshot restore", { snapshot: snapshot_dir });
    for (const command of ["read protocol", "read conflicts"])
      expect(await restored.data(command)).toMatchObject({
        ...(await team.data(command)),
        workspace: expect.anything(),
      });
    expect((await restored.data("read progress")).agreement).toEqual((await team.data("read progress")).agreement);
    await team.expectSound();
  });
});

test("with three screeners, two differing votes conflict and two agreeing ones wait", async () => {
  const team = await teamReview(3, "screeners: {screening: 3}");
  await team.accept("ana", [1, 2, 3]);
  await team.accept("bo", 1);
  await team.reject("bo", 2);
  await team.maybe("bo", 3);
  expect([await team.status(1), await team.where("status:conflict")]).toEqual(["candidate", [2]]);
  await team.accept("cy", [1, 3]);
  expect([await team.status(1), await team.where("status:conflict")]).toEqual(["accepted", [2, 3]]);
});

test("a new protocol changes no status, and makes rulings of the decisions before it", async () => {
  const team = await teamReview(4, null);
  await team.accept("ana", 1);
  await team.setProtocol(TWO_SCREENERS);
  for (const by of ["bo", "cy"]) await team.reject(by, [1, 2, 3]);
  await team.accept("dee", [3, 4]);
  await team.setProtocol(`${TWO_SCREENERS}question: Does moss return?`);
  await team.accept("dee", 2);
  expect([await team.where("status:accepted"), await team.where("status:conflict")]).toEqual([[1], [3]]);

  await team.setProtocol("screeners: {screening: 1}");
  expect(await team.status(4)).toBe("candidate");
  await team.accept("dee", 4);
  expect(await team.status(4)).toBe("accepted");
});

test("a vote against a filter's rejection is a conflict, and two that agree overrule it", async () => {
  const team = await teamReview(2);
  await team.data("curate filter", { year_gte: 1905 });
  await team.accept("ana", 1);
  expect([await team.status(1), await team.conflicts(1)]).toEqual(["rejected", ["decision"]]);
  await team.accept("bo", 1);
  expect([await team.status(1), await team.conflicts(1)]).toEqual(["accepted", []]);
});

test("with one screener the latest decision stands, and maybe leaves a paper undecided", async () => {
  const team = await teamReview(3, null);
  await team.accept("ana", [1, 2]);
  expect((await team.attempt("reject", "bo", 1)).warnings.join()).toContain("overrules the decision of ana");
  expect((await team.attempt("reject", "bo", 2, FULLTEXT)).warnings.join()).not.toContain("overrules");
  await team.maybe(undefined, [1, 3]);
  expect([await team.status(1), await team.where("status:maybe")]).toEqual(["candidate", [1, 3]]);
  expect((await team.data("read conflicts")).count).toBe(0);
  await team.accept("ana", 1);
  await team.reset(undefined, 3);
  expect(await team.where("status:maybe")).toEqual([]);
  expect((await team.attempt("maybe", "ana", 3, FULLTEXT)).exit_code).toBe(2);
});

test("--where touches only papers that await the stage, except in a reset", async () => {
  const team = await teamReview(3, null);
  await team.accept("ana", 1);
  expect((await team.data("curate reject", { where: "fen" })).rejected_count).toBe(2);
  expect(await team.where("status:rejected")).toEqual([2, 3]);
  expect((await team.data("curate reset", { where: "fen" })).changed_count).toBe(3);
  for (const input of [{}, { ids: ["W1"], where: "fen" }])
    expect((await team.call("curate accept", input)).exit_code).toBe(1);
});
