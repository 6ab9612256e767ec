import { expect, test } from "vitest";
import { openDatabase } from "../../src/store/database/connection.js";
import { limitMemoryForImport } from "../../src/store/database/memory.js";

const lockOptions = { lockTimeoutSeconds: 1, signal: new AbortController().signal };

test.each([
  { usual: "64GB", threads: 2, records: 30_000, gigabytes: 3 },
  { usual: "64GB", threads: 2, records: 5_000_000, gigabytes: 15 },
  { usual: "64GB", threads: 32, records: 30_000, gigabytes: 8 },
  { usual: "2GB", threads: 2, records: 5_000_000, gigabytes: 2 },
])(
  "an import of $records records on $threads threads may use $gigabytes GB of $usual",
  async ({ usual, threads, records, gigabytes }) => {
    const { sql, close } = await openDatabase(":memory:", "write", lockOptions);
    await sql.run(`SET memory_limit = '${usual}'; SET threads = ${threads}; BEGIN`);
    await limitMemoryForImport(sql, records);
    const bytes = await sql.value("SELECT parse_formatted_bytes(current_setting('memory_limit'))").finally(close);
    expect(Math.round(bytes / 1e9)).toBe(gigabytes);
  },
);
