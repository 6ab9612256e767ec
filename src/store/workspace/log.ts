import type { Cycle } from "../../domain/records/cycle.js";
import type { LogWriter, Run } from "../../service/pipeline/ports.js";
import type { Sql } from "../database/sql.js";

type RunRow = Omit<Run, "arguments" | "usage"> & { arguments: string; usage: string | null };

/** The log of committed commands, and the review's state and round. */
export const createLogStore = (sql: Sql): LogWriter => ({
  cycle: async () => (await sql.rows<Cycle>("SELECT state, round FROM cycle"))[0],

  async setCycle({ state, round }) {
    await sql.run("UPDATE cycle SET state = $1, round = $2", state, round);
  },

  creationTimes: () => sql.column("SELECT ran_at FROM runs WHERE command = 'init' OR run = 1 ORDER BY run"),

  nextRun: () => sql.value("SELECT coalesce(max(run), 0) + 1 FROM runs"),

  async runs(limit = Infinity) {
    const count = await sql.value("SELECT count(*) FROM runs");
    const rows = await sql.rows<RunRow>(
      `SELECT run, command, arguments, actor, ran_at AS "at", usage, corpus_hash, state, round FROM runs ORDER BY run OFFSET $1`,
      Math.max(0, count - limit),
    );
    const runs = rows.map((row) => ({
      ...row,
      arguments: JSON.parse(row.arguments),
      usage: JSON.parse(row.usage ?? "null"),
    }));
    return { runs, count };
  },

  append: (run) =>
    sql.append("runs", (row) => {
      const usage = run.usage && JSON.stringify(run.usage);
      row(
        run.run,
        run.command,
        JSON.stringify(run.arguments),
        run.actor,
        run.at,
        usage,
        run.corpus_hash,
        run.state,
        run.round,
      );
    }),
});
