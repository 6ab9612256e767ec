/** Whether like links to like (Newman 2003, doi:10.1103/PhysRevE.67.026126), ignoring weight and direction. */

import { degreesOf } from "./edges.js";
import type { Edges } from "./network.js";

/** The correlation of the degrees at the two ends of a link; `null` where they are all the same. */
export function degreeAssortativity(edges: Edges, nodeCount: number): number | null {
  const degrees = degreesOf(edges, nodeCount);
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
 * r = (Σ eᵢᵢ − Σ aᵢ²) / (1 − Σ aᵢ²), over the links whose ends both have a category (−1 is none); `null` where they
 * all have the same.
 */
export function categoryAssortativity({ source, target }: Edges, categories: Int32Array): number | null {
  const ends = new Float64Array(categories.length);
  let links = 0;
  let alike = 0;
  for (let edge = 0; edge < source.length; edge++) {
    const [a, b] = [categories[source[edge]], categories[target[edge]]];
    if (a < 0 || b < 0) continue;
    ends[a]++;
    ends[b]++;
    links++;
    if (a === b) alike++;
  }
  const expected = ends.reduce((sum, count) => sum + (count / (2 * links)) ** 2, 0);
  return expected < 1 ? (alike / links - expected) / (1 - expected) : null;
}
