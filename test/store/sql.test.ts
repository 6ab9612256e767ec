import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance, JSDuckDBValueConverter } from "@duckdb/node-api";
import { afterAll, describe, expect, test } from "vitest";
import { closeAhead, openAhead, openDatabase } from "../../src/store/database/connection.js";

const lockOptions = { lockTimeoutSeconds: 1, signal: new AbortController().signal };
const { sql, close } = await openDatabase(":memory:", "write", lockOptions);
afterAll(close);

test("rows are those that DuckDB's own client reads, over several chunks and with nulls", async () => {
  const values = [
    "i % 2 = 0",
    "(i - 9)::INTEGER",
    "i * -1000000007",
    "i::UBIGINT",
    "(i - 2500)::HUGEINT * 99999999977",
    "i / 7",
    "repeat('é字😀a', i % 5)",
    "encode(repeat('ab', i % 11))",
    "[repeat('x', i % 20), NULL, 'y'][:i % 4]",
    "[[i], [], [i, NULL]]",
    // These are read by the client itself.
    "(i / 4)::DECIMAL(9, 2)",
    "{'n': i, 'day': DATE '2020-01-01' + i::INTEGER}",
  ];
  const columns = values.map((value, at) => `if(i % ${at + 3} = 1, NULL, ${value}) AS c${at}`);
  const query = `SELECT ${columns.join()} FROM range(5000) AS numbers(i) ORDER BY i`;
  const instance = await DuckDBInstance.create();
  const convert = (value, type) =>
    typeof value === "bigint" ? Number(value) : JSDuckDBValueConverter(value, type, convert);
  const expected = (await (await instance.connect()).runAndReadAll(query)).convertRowObjects(convert);
  instance.closeSync();
  expect(JSON.stringify(await sql.rows(query))).toBe(JSON.stringify(expected));
});

test("a parameter comes back as it was given", async () => {
  for (const value of [null, true, -7, 2 ** 40, 0.25, "", "it's\0 字", ["a", "b"], [1, 2.5], []])
    expect(await sql.value("SELECT $1", value)).toEqual(value);
});

test("rows that are inserted after a query without rows can be read", async () => {
  await sql.run("CREATE TABLE numbers AS FROM range(130000); CREATE TABLE copied (n BIGINT); BEGIN");
  for (const remainder of [5, 0, 5, 0])
    await sql.insert("copied", "FROM numbers WHERE range % 2 >= $1 ORDER BY range", remainder);
  await sql.run("COMMIT");
  expect(await sql.value("SELECT count(DISTINCT rowid) FROM copied")).toBe(260_000);
});

describe("a file that is opened ahead", () => {
  const folder = mkdtempSync(join(tmpdir(), "b2g-ahead-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  async function ask(path, mode, query) {
    const database = await openDatabase(path, mode, lockOptions);
    return database.sql.value(query).finally(database.close);
  }

  test("serves the next reader, and gives way to a writer", async () => {
    const path = join(folder, "one.duckdb");
    await ask(path, "write", "CREATE TABLE numbers AS SELECT 3 AS n");
    await openAhead(path);
    expect(await ask(path, "read", "FROM numbers")).toBe(3);
    await openAhead(path);
    await ask(path, "write", "UPDATE numbers SET n = 4");
    await openAhead(path);
    await closeAhead();
    expect(await ask(path, "read", "FROM numbers")).toBe(4);
  });

  test("fails only when it is read", async () => {
    const path = join(folder, "text.duckdb");
    writeFileSync(path, "not a database ".repeat(2000));
    await openAhead(path);
    await expect(ask(path, "read", "SELECT 1")).rejects.toMatchObject({ subcode: "STORE_CORRUPT" });
  });
});

test("word lists that fail part of the way are an error, not a shorter result", async () => {
  const query = "SELECT i::INTEGER, if(i = 900000, error('bad block'), 'abcd')::BLOB FROM range(1000000) AS numbers(i)";
  await expect(sql.readIntegerLists(query, () => {})).rejects.toThrow("bad block");
});
