import type { Sql } from "./sql.js";

/** Each connection needs memory of its own, and a third would seldom find work. */
const CONNECTIONS = 2;

/** Work that needs no temporary table and no uncommitted change of the caller's connection. */
export type Task = (sql: Sql) => Promise<unknown>;

/** Runs the tasks on other connections, two at a time and in order. After a failure, the running task ends and no other starts. */
export async function runInParallel(sql: Sql, tasks: readonly Task[]): Promise<void> {
  const waiting = [...tasks];
  async function work(connection: Sql): Promise<void> {
    try {
      for (let task = waiting.shift(); task; task = waiting.shift()) await task(connection);
    } finally {
      waiting.length = 0;
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: CONNECTIONS }, () => sql.withOtherConnection(work)));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}
