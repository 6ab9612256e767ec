// The small calculations that several analyses share. Unknown values are left out; they are never taken as zero.

import { rowCount, rowLength, type SparseRows } from "../common/sparse-rows.js";

/** Results have four decimals, so that the last bits of a logarithm never show in a file. */
export const round = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;

export const roundKnown = (value: number | null): number | null => (value === null ? null : round(value));

export const listKnown = (values: readonly (number | null)[]): number[] => values.filter((value) => value !== null);

export const sumKnown = (values: readonly (number | null)[]): number | null =>
  values.reduce((sum, value) => (value === null ? sum : (sum ?? 0) + value), null);

export function averageKnown(values: readonly (number | null)[]): number | null {
  const sum = sumKnown(values);
  return sum === null ? null : round(sum / listKnown(values).length);
}

/** The quantile of ascending values, by linear interpolation at position (n − 1) × `share`. */
export function findQuantile(sorted: ArrayLike<number>, share: number): number {
  const position = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return below + (above - below) * (position % 1);
}

export const findMedian = (values: readonly number[]): number => findQuantile(Float64Array.from(values).sort(), 0.5);

/** Every year from the first of `years` to the last, those that do not occur included. */
export function listYearsBetween(years: Iterable<number | null>): number[] {
  let [first, last] = [Infinity, -Infinity];
  for (const year of years) if (year !== null) [first, last] = [Math.min(first, year), Math.max(last, year)];
  return Array.from({ length: Math.max(last - first + 1, 0) }, (_, at) => first + at);
}

/** The number of items of each paper, or null where it has none, since the source then did not give them. */
export const listRowLengths = (rows: SparseRows): (number | null)[] =>
  Array.from({ length: rowCount(rows) }, (_, row) => rowLength(rows, row) || null);
