import {
  DOUBLE,
  type DuckDBAppender,
  type DuckDBConnection,
  type DuckDBMaterializedResult,
  type DuckDBType,
  type DuckDBValue,
  JSDuckDBValueConverter,
  LIST,
  listValue,
  VARCHAR,
} from "@duckdb/node-api";
import { vectorBytes, wordsIn } from "./vectors.js";

export type Cell = string | number | bigint | boolean | Uint8Array | null | undefined;
/** Bound as `$1`, `$2`… A list needs a cast where it is used: `unnest($1::INTEGER[])`. */
export type Parameter = string | number | boolean | null | undefined | readonly string[] | readonly number[];

/** Without regular flushes, the appender keeps a second copy of up to 200,000 rows in memory. */
const FLUSH_ROWS = 8192;

function bindParameters(parameters: readonly Parameter[]): [DuckDBValue[]?, DuckDBType[]?] {
  if (parameters.length === 0) return [];
  const types: DuckDBType[] = [];
  const values = parameters.map((value, at) => {
    if (typeof value === "number" && Number.isSafeInteger(value) && value !== (value | 0)) return BigInt(value);
    if (typeof value !== "object" || value === null) return value ?? null;
    types[at] = LIST(typeof value[0] === "number" ? DOUBLE : VARCHAR);
    return listValue(value);
  });
  return [values, types];
}

/** DuckDB's 64-bit integers become numbers, since none of ours is too large for one. */
const plain: typeof JSDuckDBValueConverter = (value, type) =>
  typeof value === "bigint" ? Number(value) : JSDuckDBValueConverter(value, type, plain);

function appendCell(appender: DuckDBAppender, cell: Cell): void {
  if (cell === null || cell === undefined) appender.appendNull();
  else if (typeof cell === "string") appender.appendVarchar(cell);
  else if (typeof cell === "number" && cell === (cell | 0)) appender.appendInteger(cell);
  else if (typeof cell === "number") appender.appendDouble(cell);
  else if (typeof cell === "boolean") appender.appendBoolean(cell);
  else if (typeof cell === "bigint") appender.appendUBigInt(cell);
  else appender.appendBlob(cell);
}

/** An appender left open would keep the file locked. */
function abandon(appender: DuckDBAppender): void {
  try {
    appender.clear();
    appender.closeSync();
  } catch {
    // The first error is the one to report.
  }
}

/** One connection. Users' text reaches it only as parameters and appended cells. */
export class Sql {
  /** The temporary tables that can be appended to. Unlike SQL, the appender must be told to look for them. */
  private readonly temporary = new Set<string>();

  constructor(
    private readonly connection: DuckDBConnection,
    private readonly explain: (error: unknown) => unknown,
  ) {}

  private async execute(statement: string, parameters: readonly Parameter[]): Promise<DuckDBMaterializedResult> {
    try {
      return await this.connection.run(statement, ...bindParameters(parameters));
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** Returns how many rows changed. Without parameters, `statement` may hold several. */
  async run(statement: string, ...parameters: Parameter[]): Promise<number> {
    return (await this.execute(statement, parameters)).rowsChanged;
  }

  /** Integers of any width come back as numbers, lists as arrays, blobs as bytes. */
  async rows<Row>(query: string, ...parameters: Parameter[]): Promise<Row[]> {
    const result = await this.execute(query, parameters);
    const names = result.columnNames();
    const rows: Row[] = [];
    for (let at = 0; at < result.chunkCount; at++) {
      const columns = result.getChunk(at).convertColumns(plain);
      for (let position = 0; position < columns[0].length; position++) {
        const row: Record<string, unknown> = {};
        for (let column = 0; column < names.length; column++) row[names[column]] = columns[column][position];
        rows.push(row as Row);
      }
    }
    return rows;
  }

  /** The first column. */
  async column<Value>(query: string, ...parameters: Parameter[]): Promise<Value[]> {
    const result = await this.execute(query, parameters);
    const chunks = Array.from({ length: result.chunkCount }, (_, at) =>
      result.getChunk(at).convertColumnValues(0, plain),
    );
    return chunks.flat() as Value[];
  }

  /** The first column of the first row. */
  async value<Value = number>(query: string, ...parameters: Parameter[]): Promise<Value> {
    return (await this.column<Value>(query, ...parameters))[0];
  }

  /**
   * Reads one value from every row of `source`, in order. Passing large results to JavaScript as JSON text is several
   * times faster than value by value.
   */
  async readAll<Value>(value: string, source: string, order: string): Promise<Value[]> {
    const batches = await this.column<string>(`
      SELECT to_json(list(value ORDER BY place))::VARCHAR
      FROM (SELECT ${value} AS value, row_number() OVER (ORDER BY ${order}) AS place FROM ${source})
      GROUP BY place // 20000 ORDER BY place // 20000`);
    return ([] as Value[]).concat(...batches.map((batch) => JSON.parse(batch)));
  }

  /** Every column as a typed array, copied whole. Each must be `INTEGER` and never null. */
  async integers(query: string, ...parameters: Parameter[]): Promise<Int32Array[]> {
    const result = await this.execute(query, parameters);
    const columns = Array.from({ length: result.columnCount }, () => new Int32Array(result.rowCount));
    for (let at = 0, filled = 0; at < result.chunkCount; at++) {
      const chunk = result.getChunk(at);
      for (const [index, column] of columns.entries())
        new Uint8Array(column.buffer, filled * 4).set(vectorBytes(chunk, index, 4));
      filled += chunk.rowCount;
    }
    return columns;
  }

  /** For a query of an `INTEGER` and a blob of 32-bit words: an array with each blob at the index that the integer gives. */
  async wordLists(query: string): Promise<Uint32Array[]> {
    const result = await this.execute(query, []);
    const lists: Uint32Array[] = [];
    for (let at = 0; at < result.chunkCount; at++) {
      const chunk = result.getChunk(at);
      const places = new Int32Array(new Uint8Array(vectorBytes(chunk, 0, 4)).buffer);
      for (const [row, words] of wordsIn(chunk, 1).entries()) lists[places[row]] = words;
    }
    return lists;
  }

  /** Appends the rows that `fill` gives, each with every column of the table in order. */
  async append<Result = void>(table: string, fill: (row: (...cells: Cell[]) => void) => Result): Promise<Result> {
    const appender = await this.connection.createAppender(table, null, this.temporary.has(table) ? "temp" : undefined);
    let rows = 0;
    try {
      const result = fill((...cells) => {
        for (const cell of cells) appendCell(appender, cell);
        appender.endRow();
        if (++rows % FLUSH_ROWS === 0) appender.flushSync();
      });
      appender.closeSync();
      return result;
    } catch (error) {
      abandon(appender);
      throw this.explain(error);
    }
  }

  /** A temporary table, which read-only connections may make too. For many rows, it is faster than a list parameter. */
  async stage(table: string, columns: string, fill: (row: (...cells: Cell[]) => void) => void): Promise<void> {
    await this.run(`CREATE OR REPLACE TEMP TABLE ${table} (${columns})`);
    this.temporary.add(table);
    await this.append(table, fill);
  }
}

/** The condition that `column` is one of `keys`, which are the store's own integers. A short list is written into the
 * SQL, since DuckDB can then skip most of a table. */
export function among(column: string, keys: readonly number[]): string {
  const list = keys.map((key) => Math.trunc(key)).join();
  if (keys.length === 0) return "false";
  return keys.length <= 64
    ? `${column} IN (${list})`
    : `${column} IN (SELECT unnest(string_split('${list}', ','))::INTEGER)`;
}
