import { describe, expect, it } from "vitest";
import { quickReview } from "../support/in-process.js";
import { work } from "../support/works.js";

const reviewOf = (count) => quickReview(Array.from({ length: count }, (_, at) => work(at + 1)));
const propose = async (review, command, ids) =>
  (await review.data(command, { ids, by: "agent", propose: true })).proposal.id;

/** One letter for each of W1, W2…: y, n, or - for undecided. */
async function proposeSheet(review, letters, by) {
  const rows = [...letters].map((letter, at) => `W${at + 1},${letter},${letter === "n" ? `${by}'s reason` : ""}\n`);
  return (await review.apply(`id,decision,reason\n${rows.join("")}`, { by, propose: true })).proposal.id;
}

describe("a proposal", () => {
  it("changes nothing until it is approved, and then keeps both names", async () => {
    const review = await reviewOf(3);
    const before = await review.data("status");
    const { proposal } = await review.ok(
      "curate",
      "reject",
      "--ids",
      "W1",
      "W2",
      "--reason",
      "In mice",
      "--by",
      "agent",
      "--propose",
    );
    expect(await review.data("status")).toEqual({ ...before, pending_proposals: 1 });
    expect(await review.ok("read", "proposals", "--proposal", proposal.id, "--limit", "1")).toMatchObject({
      proposals: [{ status: "pending", proposed_by: "agent", reject: 2, stale: false }],
      decisions: [{ status: "rejected", reason: "In mice", title: expect.stringContaining("Fen study") }],
      count: 2,
      truncated: true,
      lifted_by: "--limit all",
      next_offset: 1,
    });
    expect((await review.call("curate approve", { proposal: [proposal.id] })).error.message).toContain(
      "--by is required",
    );
    await review.data("curate approve", { proposal: [proposal.id], by: "ana", preview: true });
    expect(await review.ok("curate", "approve", "--proposal", proposal.id, "--by", "ana")).toMatchObject({
      rejected_count: 2,
    });
    expect(await review.decisions("W1")).toMatchObject([
      { decided_by: "ana", proposed_by: "agent", reason: "In mice" },
    ]);
    expect(await review.data("status")).toMatchObject({ pending_proposals: 0, counts_by_status: { rejected: 2 } });
  });

  it("is approved by exactly one of several simultaneous calls", async () => {
    const review = await reviewOf(1);
    const id = await propose(review, "curate accept", ["W1"]);
    const calls = await Promise.all(
      ["ana", "bo", "cy"].map((by) => review.text("curate", "approve", "--proposal", id, "--by", by)),
    );
    expect(calls.map(({ code }) => code).sort()).toEqual([0, 2, 2]);
    expect(await review.decisions("W1")).toHaveLength(1);
  });

  it("is shown with whole titles, the command that approves it, and the flag that shows the rest", async () => {
    const title = "Methane flux from a drained fen in the ten years after its ditches were blocked with peat dams";
    const review = await quickReview([work(1, { title }), work(2)]);
    const id = await propose(review, "curate accept", ["W1", "W2"]);
    const { stdout } = await review.text("read", "proposals", "--proposal", id);
    expect(stdout.replace(/\s+/g, " ")).toContain(title);
    expect(stdout).toContain(`b2g curate approve --proposal ${id} --by <your name>`);
    expect((await review.call("read proposals", { proposal: id, limit: 1 })).warnings.join()).toContain("--limit all");
    expect((await review.text("curate", "approve", "--proposal", id, "--by", "ana")).stdout).toContain(
      "Next: b2g build",
    );
  });

  it("cannot be approved once one of its papers was decided, even if that was undone, and can still be denied", async () => {
    const review = await reviewOf(2);
    const id = await propose(review, "curate accept", ["W1", "W2"]);
    await review.data("curate reject", { ids: ["W2"] });
    await review.data("curate reset", { ids: ["W2"] });
    expect((await review.fails(2, "curate", "approve", "--proposal", id, "--by", "ana")).subcode).toBe(
      "STALE_PROPOSAL",
    );
    expect((await review.data("read proposals")).proposals).toMatchObject([{ stale: true }]);
    await review.ok("curate", "deny", "--proposal", id, "--by", "ana");
    expect((await review.call("curate approve", { proposal: [id], by: "bo" })).error.message).toContain(
      "already denied by ana",
    );
    expect(await review.counts()).toEqual({ candidate: 2 });
  });

  it("is stale once two papers that it decides differently are merged", async () => {
    const review = await reviewOf(2);
    const id = await proposeSheet(review, "yn", "agent");
    await review.data("curate merge", { ids: ["W1", "W2"] });
    expect((await review.call("curate approve", { proposal: [id], by: "ana" })).error.subcode).toBe("STALE_PROPOSAL");
  });

  it("stays closed after a restore, and is stale if the restore removed its paper", async () => {
    const review = await reviewOf(1);
    const first = await propose(review, "curate accept", ["W1"]);
    await review.data("snapshot create", { name: "before" });
    await review.data("curate approve", { proposal: [first], by: "ana" });
    await review.data("seed", { from_file: [review.put("more.jsonl", JSON.stringify(work(2)))] });
    const second = await propose(review, "curate accept", ["W2"]);
    await review.data("snapshot restore", { snapshot: "before" });
    expect((await review.call("curate approve", { proposal: [first], by: "ana" })).error.message).toContain(
      "already approved",
    );
    expect((await review.call("curate approve", { proposal: [second], by: "ana" })).error.subcode).toBe(
      "STALE_PROPOSAL",
    );
  });
});

describe("independent screeners", () => {
  it("are compared, and approved where they agree", async () => {
    const review = await reviewOf(11);
    const ids = [await proposeSheet(review, "yyyyynnnnny", "ana"), await proposeSheet(review, "yyynnnnnny-", "bo")];
    const { agreement } = await review.ok("read", "proposals", "--compare", ...ids);
    // Observed 7/10; by chance 0.5 × 0.4 + 0.5 × 0.6 = 0.5.
    expect(agreement).toMatchObject({ papers: 10, agreed: 7, unshared: 1, kappa: expect.closeTo(0.4, 12) });
    expect(agreement.disagreements.map(({ title }) => title).sort()).toEqual([
      "Fen study 10",
      "Fen study 4",
      "Fen study 5",
    ]);
    expect((await review.text("read", "proposals", "--compare", ...ids)).stdout).toContain("Cohen's kappa is 0.40");

    await review.data("curate accept", { ids: ["W4"], by: "cy" });
    const approval = await review.data("curate approve", { proposal: ids, by: "cy" });
    expect([approval.accepted_count, approval.rejected_count, approval.conflicts.length]).toEqual([3, 4, 4]);
    expect(await review.counts()).toEqual({ accepted: 4, rejected: 4, candidate: 3 });
    expect(await review.decisions("W6")).toMatchObject([
      { proposed_by: "ana, bo", reason: "ana's reason", note: "bo's reason" },
    ]);
  });
});
