import type { Sql } from "../database/sql.js";

type Merge = { former: number; survivor: number };

/**
 * Stores which OpenAlex ids were merged into others, and returns how many are new. Each former id points straight to
 * the final one, so that queries need a single join.
 */
export async function storeMerges(sql: Sql, merges: readonly Merge[]): Promise<number> {
  if (merges.length === 0) return 0;
  const stored = await sql.rows<Merge>("SELECT former, survivor FROM merged_works");
  const survivors = new Map(stored.map(({ former, survivor }) => [former, survivor]));
  const finalOf = (work: number): number => {
    const next = survivors.get(work);
    return next === undefined ? work : finalOf(next);
  };
  for (const { former, survivor } of merges) {
    if (finalOf(former) !== finalOf(survivor)) survivors.set(finalOf(former), finalOf(survivor));
  }
  if (survivors.size === stored.length) return 0;
  await sql.stage("merged", "former BIGINT, survivor BIGINT", (row) => {
    for (const former of survivors.keys()) row(former, finalOf(former));
  });
  await sql.run("DELETE FROM merged_works");
  await sql.insert("merged_works", "FROM merged");
  return survivors.size - stored.length;
}
