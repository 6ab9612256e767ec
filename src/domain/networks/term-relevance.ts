/**
 * Chooses the terms of a term map. A term is relevant if its links are concentrated on a few other terms, and not spread
 * over all of them as those of a general word are (after van Eck and Waltman 2011, arXiv:1109.2058).
 */

import {
  renumberRows,
  rowAt,
  rowCount,
  rowLength,
  type SparseRows,
  sequence,
  transpose,
} from "../common/sparse-rows.js";
import { Accumulator } from "./accumulator.js";
import { roundWeight } from "./edges.js";

const SHARE_KEPT = 0.6;

/**
 * Each term's Σ p ln(p ÷ q) over the other terms, where p is that term's share of this one's link weight and q its
 * share of all strength. A term without a link gets NaN.
 */
export function scoreTermRelevance(ofPapers: SparseRows, termCount: number): Float64Array {
  const papersOf = transpose(ofPapers, termCount);
  const strengths = new Float64Array(termCount);
  for (let paper = 0; paper < rowCount(ofPapers); paper++)
    for (const term of rowAt(ofPapers, paper)) strengths[term] += rowLength(ofPapers, paper) - 1;
  const total = strengths.reduce((sum, strength) => sum + strength, 0);
  const row = new Accumulator(termCount);
  return strengths.map((strength, term) => {
    if (strength === 0) return NaN;
    for (const paper of rowAt(papersOf, term)) row.addRow(ofPapers, paper, -1, 1);
    let relevance = 0;
    for (let at = 0; at < row.size; at++) {
      const other = row.keys[at];
      const share = row.take(other) / strength;
      if (other !== term) relevance += share * Math.log((share * total) / strengths[other]);
    }
    row.size = 0;
    return roundWeight(relevance);
  });
}

/** Keeps the most relevant 60% of the terms that have a link. Ties go to the earlier term. */
export function keepRelevantTerms(ofPapers: SparseRows, termCount: number): SparseRows {
  const relevance = scoreTermRelevance(ofPapers, termCount);
  const ranked = sequence(termCount)
    .filter((term) => !Number.isNaN(relevance[term]))
    .sort((a, b) => relevance[b] - relevance[a] || a - b);
  const kept = new Int32Array(termCount).fill(-1);
  for (const term of ranked.subarray(0, Math.ceil(SHARE_KEPT * ranked.length))) kept[term] = term;
  return renumberRows(ofPapers, kept);
}
