// The numbers in `works` depend on the order of imports. Networks number works by id instead, so that their bytes do not.
import { sortIndexes } from "../../domain/networks/sort-indexes.js";
import type { Sql } from "../database/sql.js";
import { readInSlices } from "./slices.js";

/** An OpenAlex number is read as two 32-bit integers: its quotient and remainder by this. */
const SPLIT = 2 ** 30;
const MOST_DIGITS = 12;
/** A sort key is the number padded with zeros, times this, plus the number of its digits. */
const PADDED_FACTOR = 16;

/** A number that sorts as the digits of `openalex` would sort as text. */
function toSortKey(openalex: number): number {
  let padded = openalex;
  let digits = MOST_DIGITS;
  for (; padded < 10 ** (MOST_DIGITS - 1) && digits > 1; digits--) padded *= 10;
  return padded * PADDED_FACTOR + digits;
}

const fromSortKey = (key: number): number =>
  Math.round(Math.floor(key / PADDED_FACTOR) / 10 ** (MOST_DIGITS - (key % PADDED_FACTOR)));

export type WorkOrder = {
  /** The store's numbers of all works, in id order. An id that begins with `W` sorts before every other kind. */
  works: Int32Array;
  /** The papers' keys of the last works of `works`, or −1 for a work that is no paper. None before them is a paper. */
  lastPapers: Int32Array;
  /** The OpenAlex number of the work at an index of `works`, if its id is that number. */
  getOpenAlexNumber(index: number): number;
};

/**
 * Each import stores its new OpenAlex numbers in order, so merging those runs takes a fraction of the time and memory of a
 * sort in DuckDB.
 */
export async function readWorksInIdOrder(sql: Sql): Promise<WorkOrder> {
  const isNumbered = "paper IS NULL AND openalex IS NOT NULL";
  const [others, lastPapers] = await sql.integers(
    `SELECT work, coalesce(paper, -1) FROM works WHERE NOT (${isNumbered}) ORDER BY id`,
  );
  const [{ total, end }] = await sql.rows<{ total: number; end: number }>(
    'SELECT count(*) AS total, coalesce(max(work) + 1, 0) AS "end" FROM works',
  );
  const stored = new Int32Array(total - others.length);
  const keys = new Float64Array(stored.length);
  let count = 0;
  const query = `SELECT work, (openalex // ${SPLIT})::INTEGER, (openalex % ${SPLIT})::INTEGER FROM works WHERE ${isNumbered}`;
  for await (const [numbers, high, low] of readInSlices(sql, query, "work", end)) {
    stored.set(numbers, count);
    for (let at = 0; at < numbers.length; at++) keys[count + at] = toSortKey(high[at] * SPLIT + low[at]);
    count += numbers.length;
  }
  const order = sortIndexes(keys);
  const works = new Int32Array(total);
  for (let at = 0; at < order.length; at++) works[at] = stored[order[at]];
  works.set(others, order.length);
  return { works, lastPapers, getOpenAlexNumber: (index) => fromSortKey(keys[order[index]]) };
}
