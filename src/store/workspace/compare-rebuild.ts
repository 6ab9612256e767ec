// `validate --deep`: rebuilds the derived tables as temporary tables, and counts the stored rows that differ.
import { formatCount } from "../../domain/common/text.js";
import type { Violation } from "../../service/workspace/ports.js";
import { DERIVED_TABLES } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { rebuildDerivedTables } from "./rebuild.js";

/** What is compared, where that is not every column. Works are compared by id, since their numbers may differ. */
const COMPARED: Record<string, (schema: string) => string> = {
  works: (schema) => `SELECT * EXCLUDE (work) FROM ${schema}.works`,
  citations: (schema) => `SELECT citations.paper, id FROM ${schema}.citations JOIN ${schema}.works USING (work)`,
};

/** The rebuilt tables hide the stored ones until the connection closes, so call this last. */
export async function compareWithRebuild(sql: Sql): Promise<Violation[]> {
  const library = `"${(await sql.value<string>("SELECT current_database()")).replaceAll('"', '""')}".main`;
  await rebuildDerivedTables(sql, { temporary: true });
  const violations: Violation[] = [];
  for (const table of [...DERIVED_TABLES, "verdicts"]) {
    const [stored, rebuilt] = [library, "temp.main"].map(
      (schema) => COMPARED[table]?.(schema) ?? `FROM ${schema}.${table}`,
    );
    const count = await sql.value(
      `SELECT count(*) FROM ((${stored} EXCEPT ALL ${rebuilt}) UNION ALL (${rebuilt} EXCEPT ALL ${stored}))`,
    );
    const message = `The table ${table} differs in ${formatCount(count, "row")} from what the records and decisions give.`;
    if (count > 0) violations.push({ check: "derived_tables", count, message });
  }
  return violations;
}
