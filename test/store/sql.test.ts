import { DuckDBInstance, JSDuckDBValueConverter } from "@duckdb/node-api";
import { afterAll, expect, test } from "vitest";
import { openDatabase } from "../../src/store/database/connection.js";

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
