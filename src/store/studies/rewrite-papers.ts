import { groupBy } from "../../domain/common/collections.js";
import type { RunInfo } from "../../service/search/ports.js";
import { among, type Sql } from "../database/sql.js";
import { regroupAsAsked } from "../duplicates/regroup.js";
import { storeRegrouping } from "../duplicates/store-regrouping.js";
import { linkReferences } from "../references/link.js";

/** Writes these papers afresh, through the same code as an import. Each keeps exactly the records that it has. */
export async function rewritePapers(sql: Sql, papers: readonly number[], runInfo: RunInfo): Promise<void> {
  const members = await sql.rows<{ record: number; paper: number }>(`FROM members WHERE ${among("paper", papers)}`);
  const parts = [...groupBy(members, ({ paper }) => paper).values()].map((rows) => rows.map(({ record }) => record));
  const regrouping = await regroupAsAsked(sql, parts, []);
  const rewritten = new Set(parts.flat());
  for (const record of regrouping.groups.flat()) record.isChanged = rewritten.has(record.key);
  await linkReferences(sql, await storeRegrouping(sql, regrouping, runInfo));
}
