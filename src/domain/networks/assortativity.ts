/**
 * Assortativity measures how much nodes tend to link to similar nodes (Newman 2003, doi:10.1103/PhysRevE.67.026126).
 * Link weights and directions are ignored.
 */

import { countDegrees } from "./edges.js";
import type { Edges } from "./network.js";

/** The correlation between the degrees at the two ends of a link, or `null` if all degrees are equal. */
export function degreeAssortativity(edges: Edges, nodeCount: number): number | null {
  const degrees = countDegrees(edges, nodeCount);
  const ends = 2 * edges.source.length;
  const mean = degrees.reduce((sum, degree) => sum + degree * degree, 0) / ends;
  const variance = degrees.reduce((sum, degree) => sum + degree * (degree - mean) ** 2, 0);
  const covariance = edges.source.reduce(
    (sum, source, edge) => sum + 2 * (degrees[source] - mean) * (degrees[edges.target[edge]] - mean),
    0,
  );
  return variance > 0 ? covariance / variance : null;
}

/**
 * Newman's coefficient for categories, r = (Σ eᵢᵢ − Σ aᵢ²) / (1 − Σ aᵢ²). Only links whose ends both have a category
 * count (−1 means no category). Returns `null` if all those ends are in the same category.
 */
export function categoryAssortativity({ source, target }: Edges, categories: Int32Array): number | null {
  const ends = new Float64Array(categories.length);
  let links = 0;
  let sameCategory = 0;
  for (let edge = 0; edge < source.length; edge++) {
    const [a, b] = [categories[source[edge]], categories[target[edge]]];
    if (a < 0 || b < 0) continue;
    ends[a]++;
    ends[b]++;
    links++;
    if (a === b) sameCategory++;
  }
  const expected = ends.reduce((sum, count) => sum + (count / (2 * links)) ** 2, 0);
  return expected < 1 ? (sameCategory / links - expected) / (1 - expected) : null;
}
