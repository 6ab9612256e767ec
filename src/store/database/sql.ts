import duckdb, { type Connection, type Result } from "@duckdb/node-bindings";
import {
  abandonAppender,
  appendCell,
  type Cell,
  createRowReader,
  type Execute,
  forEachChunk,
  type Parameter,
  runStatement,
  streamChunks,
} from "./bindings.js";
import { runUntilAborted } from "./cancel.js";
import { createColumnReader, readIntegerLists, readIntegers, type UseIntegerList } from "./vectors.js";

export type { Cell, Parameter };

/** Without regular flushes, the appender keeps a second copy of up to 200,000 rows in memory. */
const FLUSH_ROWS = 8192;

/** These are never cancelled: the caller could not tell whether they had taken effect. */
const ENDS_TRANSACTION = /\b(COMMIT|ROLLBACK|CHECKPOINT)\b/;

/** One connection. Users' text reaches it only as parameters and appended cells. */
export class Sql {
  /** The temporary tables that can be appended to. Unlike SQL, the appender must be told to look for them. */
  private readonly temporary = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly explain: (error: unknown) => unknown,
    private readonly signal: AbortSignal,
    private readonly connectAgain: () => Promise<{ sql: Sql; close(): void }>,
  ) {}

  private async execute(statement: string, parameters: readonly Parameter[], execute?: Execute): Promise<Result> {
    const run = (): Promise<Result> => runStatement(this.connection, statement, parameters, execute);
    try {
      return await (ENDS_TRANSACTION.test(statement) ? run() : runUntilAborted(this.connection, this.signal, run));
    } catch (error) {
      throw this.explain(error);
    }
  }

  /**
   * Runs `use` on another connection to the same open file, so that two queries can run at once. It sees neither this
   * connection's temporary tables nor its uncommitted changes.
   */
  async withOtherConnection<Result>(use: (sql: Sql) => Promise<Result>): Promise<Result> {
    const { sql, close } = await this.connectAgain();
    try {
      return await use(sql);
    } finally {
      close();
    }
  }

  /** Returns how many rows changed. Without parameters, `statement` may hold several. */
  async run(statement: string, ...parameters: Parameter[]): Promise<number> {
    return duckdb.rows_changed(await this.execute(statement, parameters));
  }

  /**
   * Adds the rows of `query` to `target`, and returns their number. Use it for every `INSERT` that may add no row:
   * in DuckDB 1.5 that leaves an empty row group, which hides the rows of the next large `INSERT` from all queries.
   */
  async insert(target: string, query: string, ...parameters: Parameter[]): Promise<number> {
    const unsorted = query.replace(/ORDER BY [\w, ]+$/, "");
    const hasRows = await this.value<boolean>(`SELECT EXISTS (${unsorted})`, ...parameters);
    return hasRows ? this.run(`INSERT INTO ${target} ${query}`, ...parameters) : 0;
  }

  /** Integers of any width come back as numbers, lists as arrays, blobs as bytes. */
  async rows<Row>(query: string, ...parameters: Parameter[]): Promise<Row[]> {
    const result = await this.execute(query, parameters);
    const addRows = await createRowReader<Row>(result);
    const rows: Row[] = [];
    forEachChunk(result, (chunk) => addRows(chunk, rows));
    return rows;
  }

  /**
   * As `rows`, but in batches that are computed while they are read. Run nothing else on this connection meanwhile.
   * The bindings end a stream quietly on an error, so the caller must say how many rows it is to have.
   */
  async *stream<Row>(count: number, query: string, ...parameters: Parameter[]): AsyncGenerator<Row[]> {
    const result = await this.execute(query, parameters, duckdb.execute_prepared_streaming);
    const addRows = await createRowReader<Row>(result);
    for (let read = 0; read < count; ) {
      const chunk = await runUntilAborted(this.connection, this.signal, () => duckdb.fetch_chunk(result));
      if (!chunk || duckdb.data_chunk_get_size(chunk) === 0)
        throw this.explain(new Error(`reading stopped after ${read} of ${count} rows`));
      const rows: Row[] = [];
      addRows(chunk, rows);
      // The chunk's text would otherwise stay in memory until the next garbage collection.
      duckdb.data_chunk_reset(chunk);
      read += rows.length;
      yield rows;
    }
    // The result keeps its database open until it has been read to its end.
    await duckdb.fetch_chunk(result);
  }

  /** The first column. */
  async column<Value>(query: string, ...parameters: Parameter[]): Promise<Value[]> {
    const result = await this.execute(query, parameters);
    const read = await createColumnReader(duckdb.column_logical_type(result, 0), 0);
    const values: Value[] = [];
    forEachChunk(result, (chunk) => values.push(...(read(chunk) as Value[])));
    return values;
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
    const result = await this.execute(
      `SELECT coalesce(to_json(${value})::VARCHAR, 'null') FROM ${source} ORDER BY ${order}`,
      [],
    );
    const read = await createColumnReader(duckdb.column_logical_type(result, 0), 0);
    const values: Value[] = [];
    forEachChunk(result, (chunk) => values.push(...JSON.parse(`[${read(chunk).join()}]`)));
    return values;
  }

  /** Every column as a typed array, copied whole. Each must be `INTEGER` and never null. */
  async integers(query: string, ...parameters: Parameter[]): Promise<Int32Array[]> {
    const result = await this.execute(query, parameters);
    const columns = Array.from({ length: duckdb.column_count(result) }, () => new Int32Array(duckdb.row_count(result)));
    let filled = 0;
    forEachChunk(result, (chunk, rows) => {
      for (const [at, column] of columns.entries()) column.set(readIntegers(chunk, at, rows), filled);
      filled += rows;
    });
    return columns;
  }

  /**
   * For a query of an `INTEGER` and a blob of 32-bit integers: calls `use` for each row, with the buffer that holds the
   * blob's integers from `start` up to `end`. The result is streamed, so DuckDB keeps no copy of it.
   */
  async readIntegerLists(query: string, use: UseIntegerList): Promise<void> {
    let unread = await this.value(`SELECT count(*) FROM (${query})`);
    try {
      await streamChunks(this.connection, query, (chunk) => {
        this.signal.throwIfAborted();
        unread -= duckdb.data_chunk_get_size(chunk);
        readIntegerLists(chunk, use);
      });
    } catch (error) {
      throw this.explain(error);
    }
    if (unread === 0) return;
    // A stream that fails just ends. Running the query whole brings out the error.
    await this.execute(query, []);
    throw new Error(`DuckDB left out ${unread} rows of: ${query}`);
  }

  /** Appends the rows that `fill` gives, each with every column of the table in order. */
  async append<Result = void>(table: string, fill: (row: (...cells: Cell[]) => void) => Result): Promise<Result> {
    const appender = duckdb.appender_create_ext(
      this.connection,
      this.temporary.has(table) ? "temp" : null,
      null,
      table,
    );
    let rows = 0;
    try {
      const result = fill((...cells) => {
        for (const cell of cells) appendCell(appender, cell);
        duckdb.appender_end_row(appender);
        if (++rows % FLUSH_ROWS === 0) duckdb.appender_flush_sync(appender);
      });
      duckdb.appender_close_sync(appender);
      return result;
    } catch (error) {
      abandonAppender(appender);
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

/** The most keys for which `among` writes an `IN` list, and for which `amongTexts` adds `list_contains`. */
const MOST_KEYS = { listed: 64, compared: 32 };

/**
 * The condition that `column` is one of `keys`, which are the store's own integers. A short list is written into the
 * SQL, since DuckDB can then skip most of a table.
 */
export function among(column: string, keys: readonly number[]): string {
  const list = keys.map((key) => Math.trunc(key)).join();
  if (keys.length === 0) return "false";
  return keys.length <= MOST_KEYS.listed
    ? `${column} IN (${list})`
    : `${column} IN (SELECT unnest(string_split('${list}', ','))::INTEGER)`;
}

/**
 * `among` for a query that returns long texts. DuckDB applies `IN` only after it has read every column. It applies
 * `list_contains` first, at the cost of a comparison for each row and key.
 */
export const amongTexts = (column: string, keys: readonly number[]): string =>
  keys.length > 1 && keys.length <= MOST_KEYS.compared
    ? `${among(column, keys)} AND list_contains([${keys.map((key) => Math.trunc(key)).join()}], ${column})`
    : among(column, keys);
