// Lotka's law: the share of authors with x papers is x^−b ÷ ζ(b). The exponent is fitted by maximum likelihood
// (Clauset, Shalizi and Newman 2009, doi:10.1137/070710111) and by least squares (Pao 1985,
// doi:10.1016/0306-4573(85)90055-X).

import { countValues, sumBy } from "../common/collections.js";
import { countOccurrences } from "../common/sparse-rows.js";
import type { Analysis } from "./analysis.js";
import { round } from "./statistics.js";

export type LotkaRow = { papers: number; authors: number };
type Line = { exponent: number; constant: number };
export type LotkaSummary = Record<"exponent" | "constant" | "distance", number | null> & {
  least_squares: Line | null;
  authors_by_papers: Record<number, number>;
};

/** Riemann's ζ for s > 1: a partial sum, and the Euler–Maclaurin terms for the rest. */
function computeZeta(s: number): number {
  const terms = 50;
  let sum = 0;
  for (let x = 1; x < terms; x++) sum += x ** -s;
  return sum + terms ** (1 - s) / (s - 1) + terms ** -s / 2 + (s * terms ** (-s - 1)) / 12;
}

/** Finds the minimum of b × `meanLog` + ln ζ(b) by ternary search, since that function is convex. */
function fitExponent(meanLog: number): number {
  const computeCost = (b: number): number => b * meanLog + Math.log(computeZeta(b));
  let [low, high] = [1.0001, 30];
  while (high - low > 1e-8) {
    const third = (high - low) / 3;
    if (computeCost(low + third) < computeCost(high - third)) high -= third;
    else low += third;
  }
  return low;
}

/** The largest gap between the observed and the fitted cumulative shares. */
function measureDistance(shares: ReadonlyMap<number, number>, { exponent, constant }: Line): number {
  let [gap, largest] = [0, 0];
  for (let x = 1, highest = Math.max(...shares.keys()); x <= highest; x++) {
    gap += (shares.get(x) ?? 0) - constant * x ** -exponent;
    largest = Math.max(largest, Math.abs(gap));
  }
  return largest;
}

function fitLeastSquares(shares: ReadonlyMap<number, number>): Line {
  const points = [...shares].map(([x, share]) => [Math.log(x), Math.log(share)]);
  const [meanX, meanY] = [0, 1].map((axis) => sumBy(points, (point) => point[axis]) / points.length);
  const slope = sumBy(points, ([x, y]) => (x - meanX) * (y - meanY)) / sumBy(points, ([x]) => (x - meanX) ** 2);
  return { exponent: round(-slope), constant: round(Math.exp(meanY - slope * meanX)) };
}

export const lotka: Analysis<LotkaRow, LotkaSummary> = {
  limit: "all",

  describe: () => ({
    title: "Lotka's law",
    method:
      "The share of authors with x papers is fitted as C ÷ x^b, by maximum likelihood (Clauset, Shalizi and Newman " +
      "2009) and by least squares on the logarithms (Pao 1985). Every co-author gets a full count.",
    needs: ["authors"],
    requires: ["authors"],
    columns: [
      ["papers", "Papers written"],
      ["authors", "Authors"],
    ],
  }),

  run({ authors: { names, ofPapers } }) {
    const counts = countOccurrences(ofPapers.items, names.length)
      .filter((papers) => papers > 0)
      .sort();
    const authorsByPapers = countValues(counts);
    const rows = [...authorsByPapers].map(([papers, authors]) => ({ papers, authors }));
    const authors_by_papers = Object.fromEntries(authorsByPapers);
    if (rows.length < 2) {
      const summary = { exponent: null, constant: null, distance: null, least_squares: null, authors_by_papers };
      return {
        parameters: {},
        summary,
        rows,
        reason: "Every author has the same number of papers, so no line can be fitted. Add more papers.",
      };
    }
    const shares = new Map(rows.map(({ papers, authors }) => [papers, authors / counts.length]));
    const exponent = fitExponent(sumBy(shares, ([x, share]) => share * Math.log(x)));
    const constant = 1 / computeZeta(exponent);
    const summary = {
      exponent: round(exponent),
      constant: round(constant),
      distance: round(measureDistance(shares, { exponent, constant })),
      least_squares: fitLeastSquares(shares),
      authors_by_papers,
    };
    return { parameters: {}, summary, rows };
  },

  listFacts: ({ exponent, constant, distance, least_squares: line }) => [
    ["Maximum likelihood", exponent && `b = ${exponent.toFixed(3)}, C = ${constant?.toFixed(3)}`],
    ["Largest gap in cumulative share", distance?.toFixed(3) ?? null],
    ["Least squares", line && `b = ${line.exponent.toFixed(3)}, C = ${line.constant.toFixed(3)}`],
  ],
};
