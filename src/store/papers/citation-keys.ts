import { buildCitationKeys, getKeySuffix } from "../../domain/references/citation-key.js";
import type { PaperReader } from "../../service/papers/ports.js";
import type { Sql } from "../database/sql.js";
import { IN_SCOPE } from "./scopes.js";

/** A key is made longer if another exported paper has the same one, so the papers that could are read too. */
export async function readCitationKeys(
  sql: Sql,
  reader: PaperReader,
  ids: readonly string[],
): Promise<Map<string, string>> {
  const papers = await sql.rows<{ key: number; id: string }>(
    `SELECT paper AS key, id FROM papers
     WHERE split_part(id, ':', 2)[:4] IN (SELECT unnest($1::VARCHAR[])) AND (${IN_SCOPE.all} OR id IN (SELECT unnest($2::VARCHAR[])))`,
    ids.map((id) => getKeySuffix(id)),
    ids,
  );
  const records = await reader.mergedRecords(papers.map(({ key }) => key));
  const keys = buildCitationKeys(papers.map(({ id }, at) => ({ id, record: records[at] })));
  return new Map(papers.map(({ id }, at) => [id, keys[at]]));
}
