// Reads the Parquet files of OpenAlex's snapshot, with a DuckDB instance in memory that never touches the library.
import { type B2gError, dataError, getErrorMessage } from "../../domain/common/errors.js";
import { shorten } from "../../domain/common/text.js";
import { parseOpenAlexId } from "../../domain/records/identifiers.js";
import type { ParquetRow, ParquetWorks, WorkFilter } from "../../service/fetching/parquet/ports.js";
import { type Database, openInMemory } from "../database/connection.js";
import { literalPath } from "../database/parquet.js";
import type { Sql } from "../database/sql.js";
import { type ColumnTypes, selectAbstractIndex, selectWork } from "./work-columns.js";
import { prepareFilter } from "./work-filter.js";

/** A filter is applied to this many rows at a time, so that the list of those that pass stays short in any file. */
const ROWS_AT_ONCE = 500_000;
const IDS_SAMPLED = 100;

/** The file is `$1`. Its folder, `updated_date=…`, must not become a column. */
const FILE = "read_parquet($1, hive_partitioning = false, binary_as_string = true, file_row_number = true)";
const IN_RANGE = `(FROM ${FILE} WHERE file_row_number BETWEEN $2 AND $3)`;

function unreadable(path: string, detail: string, cause?: unknown): B2gError {
  const advice = /Permission denied|Access is denied/i.test(detail)
    ? "Check its permissions."
    : "If it is damaged or cut off, download it again.";
  return dataError(`${path} cannot be read as Parquet (${shorten(detail.split("\n")[0], 200)}). ${advice}`, { cause });
}

const open = (path: string, signal: AbortSignal): Promise<Database> =>
  openInMemory((cause) => (signal.aborted ? signal.reason : unreadable(path, getErrorMessage(cause), cause)), signal);

async function readTypes(sql: Sql, path: string): Promise<ColumnTypes> {
  const columns = await sql.rows<{ column_name: string; column_type: string }>(
    `SELECT column_name, column_type FROM (DESCRIBE FROM ${FILE})`,
    literalPath(path),
  );
  return new Map(columns.map(({ column_name, column_type }) => [column_name, column_type]));
}

const countRows = (sql: Sql, path: string): Promise<number> =>
  sql.value(`SELECT count(*) FROM ${FILE}`, literalPath(path));

export async function countWorks(path: string, signal: AbortSignal): Promise<number | undefined> {
  const { sql, close } = await open(path, signal);
  try {
    if ((await readTypes(sql, path)).get("id") !== "VARCHAR") return undefined;
    const ids = await sql.column<string | null>(`SELECT id FROM ${FILE} LIMIT ${IDS_SAMPLED}`, literalPath(path));
    return ids.length === 0 || ids.some((id) => id && parseOpenAlexId(id)) ? await countRows(sql, path) : undefined;
  } finally {
    close();
  }
}

/** Has a 1 at each of these rows, which are sorted. DuckDB tests it before it decodes a row's other columns. */
function toBitString(rows: number[]): string {
  const bits = Buffer.alloc(rows[rows.length - 1] + 1 - rows[0], "0");
  for (const row of rows) bits.write("1", row - rows[0]);
  return bits.toString();
}

export async function* readWorks(
  path: string,
  filter: WorkFilter | undefined,
  signal: AbortSignal,
): ReturnType<ParquetWorks["readWorks"]> {
  const { sql, close } = await open(path, signal);
  try {
    const [types, total, file] = [await readTypes(sql, path), await countRows(sql, path), literalPath(path)];
    const select = `SELECT file_row_number + 1 AS row, ${selectWork(types)} AS json, ${selectAbstractIndex(types)} AS abstractIndex`;
    if (!filter) return yield* sql.stream<ParquetRow>(total, `${select} FROM ${FILE}`, file);
    const findRows = await prepareFilter(sql, filter, types, IN_RANGE);
    const readRows = `${select} FROM ${IN_RANGE} WHERE get_bit($4::BIT, least(greatest(file_row_number, $2), $3)::INTEGER - $2) = 1`;
    for (let first = 0; first < total; first += ROWS_AT_ONCE) {
      const rows = await sql.column<number>(`${findRows} ORDER BY 1`, file, first, first + ROWS_AT_ONCE - 1);
      if (rows.length > 0)
        yield* sql.stream<ParquetRow>(rows.length, readRows, file, rows[0], rows[rows.length - 1], toBitString(rows));
    }
  } finally {
    close();
  }
}
