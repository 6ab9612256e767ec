import { expect, test } from "vitest";
import { teamReview } from "../support/team.js";
import { range } from "../support/works.js";

test("progress counts each person's papers, and agreement uses first votes", async () => {
  const team = await teamReview(12);
  expect(await team.data("status")).toMatchObject({ next_best_action: "curate", next_command: "b2g curate dump" });
  await team.accept("ana", range(1, 5));
  await team.reject("ana", range(6, 11));
  expect((await team.data("read progress")).agreement).toBeNull();
  await team.accept("Bo", [1, 2, 3, 6]);
  await team.reject("bo", [4, 5, 7, 8, 9, 10]);
  // They agree on 7 of 10. Chance is 0.5 × 0.4 + 0.5 × 0.6 = 0.5, so kappa is 0.2 / 0.5.
  const agreement = { papers: 10, percent: 70, kappa: expect.closeTo(0.4, 12) };
  expect(await team.ok("read", "progress")).toMatchObject({
    stage: "screening",
    total: 12,
    decided: 7,
    pending: 5,
    conflicts: 3,
    screeners: [
      { name: "ana", voted: 11 },
      { name: "Bo", voted: 10 },
    ],
    agreement,
  });
  expect((await team.text("read", "progress")).stdout).toContain("70% of 10 papers, by first votes; kappa 0.40");

  await team.accept("bo", 4);
  await team.reject("cy", 5, { final: true });
  await team.reset("cy", 6);
  expect(await team.data("read progress")).toMatchObject({ decided: 9, conflicts: 0, agreement });
  expect(await team.data("read progress", { stage: "fulltext" })).toMatchObject({
    total: 4,
    pending: 4,
    screeners: [],
    stopping: { p: null },
  });
});

test("curate stop waits for the test, sets aside only unread papers, and can be undone", async () => {
  const team = await teamReview(106, null);
  const stop = () => team.call("curate stop", { by: "ana" });
  const getP = async () => (await team.data("read progress")).stopping.p;
  expect([await getP(), (await stop()).exit_code]).toEqual([null, 2]);
  await team.accept("ana", range(1, 10));
  await team.reject("ana", range(11, 90));
  // These six were not read, so they count neither as decided nor as undecided.
  await team.data("curate filter", { year_lte: 1900 + 3 * 104 });
  await team.data("curate reject", { where: `year:${1900 + 3 * 103}..` });
  const { proposal } = await team.data("curate reject", { where: `year:${1900 + 3 * 101}..`, propose: true });
  await team.data("curate approve", { proposal: [proposal.id], by: "ana" });
  expect(await getP()).toBeCloseTo(10 / 90, 10);
  expect((await stop()).error.message).toContain("p = 0.11");

  await team.reject("ana", range(91, 96));
  await team.maybe("ana", 97);
  expect(await team.ok("curate", "stop", "--by", "ana")).toMatchObject({ set_aside_count: 3, pending: 1 });
  expect(await team.where("decided_by:stop")).toEqual([98, 99, 100]);
  expect(await team.decisions("W98")).toMatchObject([{ source: "stop", reason: expect.stringContaining("p = 0.044") }]);
  expect((await team.data("read prisma")).flow).toMatchObject({ excluded_automatic: 5, records_excluded: 90 });
  await team.data("curate reset", { where: "decided_by:stop" });
  expect(await getP()).toBeCloseTo(4 / 90, 10);
});

test("the test takes papers in the order of their first vote, and open conflicts block stopping", async () => {
  const team = await teamReview(30);
  await team.accept("ana", 1);
  for (const by of ["ana", "bo"]) await team.reject(by, range(2, 26));
  await team.accept("bo", 1);
  await team.accept("ana", [27, 28]);
  await team.reject("bo", 27);
  // One more relevant paper among the 25 rejected and the 4 undecided would have been left with this chance.
  expect((await team.data("read progress")).stopping.p).toBeCloseTo(4 / 29, 10);
  const stop = () => team.call("curate stop", { by: "cy", confidence: 0.8 });
  expect((await stop()).error.message).toContain("1 conflict is open");
  await team.reject("cy", 27, { final: true });
  expect((await stop()).data).toMatchObject({ set_aside_count: 2, pending: 1 });
});
