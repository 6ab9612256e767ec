import { describe, expect, it } from "vitest";
import { cohensKappa } from "../../../src/domain/screening/agreement.js";
import { computeKappa } from "../../../src/domain/screening/proposal.js";

const pairsOf = (table) => Object.entries(table).flatMap(([pair, count]) => Array(count).fill([...pair]));
const votes = (letters) =>
  [...letters].map((letter) => ({ status: letter === "y" ? "accepted" : "rejected", stage: "screening" }));

describe("kappa", () => {
  it.each([
    // Observed 35/50 = 0.7; by chance 0.5 × 0.6 + 0.5 × 0.4 = 0.5; (0.7 − 0.5) / 0.5.
    [{ yy: 20, yn: 5, ny: 10, nn: 15 }, 0.4],
    // Observed 0.6; by chance 0.6 × 0.7 + 0.4 × 0.3 = 0.54; 0.06 / 0.46.
    [{ yy: 45, yn: 15, ny: 25, nn: 15 }, 3 / 23],
    [{ yy: 3, nn: 4 }, 1],
    [{ yn: 2, ny: 2 }, -1],
    [{ yy: 3, yn: 1 }, 0],
  ])("of %j is %f", (table, kappa) => {
    expect(cohensKappa(pairsOf(table))).toBeCloseTo(kappa, 12);
  });

  it("is undefined without papers, or where both always say the same thing", () => {
    expect([cohensKappa([]), cohensKappa(pairsOf({ yy: 5 })), computeKappa([])]).toEqual([null, null, null]);
  });

  it("is the mean of the pairs for three raters", () => {
    // The first two agree throughout (1), and each agrees with the third as chance would (0).
    expect(computeKappa(["yyy", "yyn", "nny", "nnn"].map(votes))).toBeCloseTo(1 / 3, 12);
  });
});
