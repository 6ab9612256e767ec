import { describe, expect, it } from "vitest";
import { STAGES } from "../../../src/domain/records/decision.js";
import { planRowDecision } from "../../../src/domain/screening/sheet.js";
import { awaits, planDecision } from "../../../src/domain/screening/stages.js";

function decision(words, more) {
  const [status, stage] = words.split(" ");
  return { status, stage, reason: null, note: null, ...more };
}

/** A paper whose latest decision was made in run 5. */
const paper = (words, more) => ({
  key: 1,
  id: "doi:1",
  revision: 5,
  actor: "ana",
  automatic: false,
  lastRunAt: { screening: 0, retrieval: 0, fulltext: 0, [words.split(" ")[1]]: 5 },
  ...decision(words, more),
});

const effectOf = (result) => (result ? (result.changes ? `${result.status} ${result.stage}` : "nothing") : "conflict");

describe("what awaits a stage", () => {
  it.each([
    ["candidate screening", ["screening"]],
    ["accepted screening", ["retrieval", "fulltext"]],
    ["rejected screening", []],
    ["candidate retrieval", ["retrieval", "fulltext"]],
    ["accepted retrieval", ["fulltext"]],
    ["rejected retrieval", []],
    ["candidate fulltext", ["fulltext"]],
    ["accepted fulltext", []],
    ["rejected fulltext", []],
  ])("%s awaits %j", (state, stages) => {
    expect(STAGES.filter((stage) => awaits(paper(state), stage))).toEqual(stages);
  });
});

describe("a decision made by a command", () => {
  it.each([
    ["accepted screening", "accepted screening", "nothing"],
    ["accepted screening", "rejected fulltext", "rejected fulltext"],
    ["candidate screening", "accepted fulltext", "accepted fulltext"],
    ["accepted fulltext", "accepted screening", "nothing"],
    ["rejected fulltext", "accepted screening", "accepted screening"],
    ["rejected fulltext", "rejected retrieval", "rejected retrieval"],
    ["rejected fulltext", "candidate fulltext", "candidate fulltext"],
    ["rejected fulltext", "candidate screening", "candidate screening"],
    ["rejected screening", "candidate fulltext", "candidate screening"],
    ["candidate screening", "candidate fulltext", "nothing"],
  ])("on a paper %s, for %s, gives %s", (state, command, effect) => {
    expect(effectOf(planDecision(paper(state), decision(command), null))).toBe(effect);
  });

  it("is recorded again for a new reason, a second person, or a person after a filter", () => {
    const [rejected, command] = [paper("rejected screening", { reason: "Old" }), decision("rejected screening")];
    expect(planDecision(rejected, command, "ana").changes).toBe(false);
    expect(planDecision(rejected, command, "bo")).toMatchObject({ changes: true, reason: "Old" });
    expect(planDecision(rejected, { ...command, reason: "New" }, "ana")).toMatchObject({
      changes: true,
      reason: "New",
    });
    expect(planDecision({ ...rejected, automatic: true }, command, null).changes).toBe(true);
  });
});

describe("a sheet's row", () => {
  // The row's effect with a current revision, an older one, and none.
  it.each([
    ["accepted screening", "accepted screening", "nothing", "nothing", "nothing"],
    ["accepted screening", "rejected screening", "rejected screening", "conflict", "conflict"],
    ["candidate screening", "accepted screening", "accepted screening", "conflict", "accepted screening"],
    ["rejected fulltext", "accepted screening", "nothing", "nothing", "nothing"],
    ["accepted fulltext", "rejected screening", "rejected screening", "conflict", "conflict"],
    ["candidate fulltext", "rejected screening", "rejected screening", "conflict", "conflict"],
    ["accepted screening", "rejected fulltext", "rejected fulltext", "rejected fulltext", "rejected fulltext"],
    ["rejected screening", "rejected fulltext", "nothing", "nothing", "nothing"],
    ["rejected screening", "accepted fulltext", "accepted fulltext", "conflict", "conflict"],
  ])("on a paper %s, saying %s", (state, row, ...effects) => {
    const results = [5, 2, null].map((revision) => planRowDecision(paper(state), decision(row, { revision })));
    expect(results.map(effectOf)).toEqual(effects);
  });

  it("does not repeat a full-text decision that was overruled since", () => {
    const readmitted = paper("accepted screening", { lastRunAt: { screening: 5, retrieval: 0, fulltext: 4 } });
    expect(effectOf(planRowDecision(readmitted, decision("rejected fulltext", { revision: 3 })))).toBe("conflict");
  });

  it("is stale if its revision refers to decisions that a restore undid", () => {
    expect(
      effectOf(planRowDecision(paper("accepted screening"), decision("rejected screening", { revision: 9 }))),
    ).toBe("conflict");
  });

  it("may add a reason when stale, but not replace one", () => {
    const row = decision("rejected screening", { revision: 0, reason: "Too small" });
    expect(planRowDecision(paper("rejected screening"), row)).toMatchObject({ changes: true, reason: "Too small" });
    expect(planRowDecision(paper("rejected screening", { reason: "In mice" }), row)).toBeUndefined();
  });
});
