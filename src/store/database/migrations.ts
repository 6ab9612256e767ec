import { FORMAT_1 } from "./schema.js";
import type { Sql } from "./sql.js";

/** Entry n takes a library from format n to n + 1. A released entry never changes. */
const MIGRATIONS: readonly ((sql: Sql) => Promise<unknown>)[] = [(sql) => sql.run(FORMAT_1)];

export const FORMAT = MIGRATIONS.length;

/** Brings a library to the present format. Call it inside a transaction. */
export async function migrate(sql: Sql, from: number): Promise<void> {
  for (const migration of MIGRATIONS.slice(from)) await migration(sql);
  await sql.run("UPDATE b2g_format SET format = $1", FORMAT);
}
