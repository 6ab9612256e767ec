// The numbers in `works` depend on the order of imports. Networks number works by id instead, so that their bytes do not.
import type { Sql } from "../database/sql.js";

/** Sorts an OpenAlex number as its digits would sort as text, which for millions of works is far cheaper than text. */
const AS_TEXT = "openalex * (10 ** (15 - length(openalex::VARCHAR)))::BIGINT, openalex";

/** The store's numbers of all works, in id order. An id that begins with `W` sorts before every other kind. */
export async function readWorksInIdOrder(sql: Sql): Promise<Int32Array> {
  const isNumbered = "paper IS NULL AND openalex IS NOT NULL";
  const [numbered] = await sql.integers(`SELECT work FROM works WHERE ${isNumbered} ORDER BY ${AS_TEXT}`);
  const [others] = await sql.integers(`SELECT work FROM works WHERE NOT (${isNumbered}) ORDER BY id`);
  const works = new Int32Array(numbered.length + others.length);
  works.set(numbered);
  works.set(others, numbered.length);
  return works;
}
