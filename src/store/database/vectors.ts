// Turns the vectors of a DuckDB result into JavaScript values. @duckdb/node-api does the same, but takes as long to load
// as Node takes to start, so it is loaded only for a type that is not listed here.
import duckdb, { type DataChunk, type LogicalType, type Vector } from "@duckdb/node-bindings";

const { Type } = duckdb;

/** `duckdb_string_t`: a length, then either the bytes themselves or a prefix and a pointer. */
const STRING = { bytes: 16, inlineAt: 4, mostInline: 12, pointerAt: 8 };
/** `duckdb_list_entry`: where a list's items start in the child vector, and how many they are. */
const LIST = { bytes: 16, lengthAt: 8 };

type ReadVector = (vector: Vector, rows: number) => unknown[];

/** Each call of the bindings returns a copy in a buffer of its own, so the data starts at byte 0. */
const copyData = (vector: Vector, bytes: number): ArrayBuffer =>
  duckdb.vector_get_data(vector, bytes).buffer as ArrayBuffer;

/** Returns a test of whether a row is null. The data of such a row is arbitrary, and must not be read. */
function findNulls(vector: Vector, rows: number): (row: number) => boolean {
  const valid: Uint8Array | null = duckdb.vector_get_validity(vector, Math.ceil(rows / 64) * 8);
  return (row) => valid !== null && (valid[row >> 3] & (1 << (row & 7))) === 0;
}

const readFixedWidth =
  (width: number, read: (view: DataView, at: number) => unknown): ReadVector =>
  (vector, rows) => {
    const view = new DataView(copyData(vector, rows * width));
    const isNull = findNulls(vector, rows);
    const values: unknown[] = [];
    for (let row = 0; row < rows; row++) values.push(isNull(row) ? null : read(view, row * width));
    return values;
  };

/** Reads strings or blobs. `convert` gets a buffer, and where one row's bytes start and end in it. */
function readStrings<Value>(
  vector: Vector,
  rows: number,
  convert: (bytes: Buffer, start: number, end: number) => Value,
): (Value | null)[] {
  const data = copyData(vector, rows * STRING.bytes);
  const [inline, view] = [Buffer.from(data), new DataView(data)];
  const isNull = findNulls(vector, rows);
  const lengthOf = (row: number): number => view.getUint32(row * STRING.bytes, true);
  const addressPart = (row: number, half: 0 | 4): number =>
    view.getUint32(row * STRING.bytes + STRING.pointerAt + half, true);
  const followsInMemory = (row: number): boolean =>
    !isNull(row) &&
    lengthOf(row) > STRING.mostInline &&
    addressPart(row, 0) === addressPart(row - 1, 0) + lengthOf(row - 1) &&
    addressPart(row, 4) === addressPart(row - 1, 4);

  const values: (Value | null)[] = [];
  for (let row = 0; row < rows; ) {
    if (isNull(row) || lengthOf(row) <= STRING.mostInline) {
      const start = row * STRING.bytes + STRING.inlineAt;
      values.push(isNull(row) ? null : convert(inline, start, start + lengthOf(row)));
      row++;
      continue;
    }
    // Long values mostly lie end to end in memory, and one copy then serves many.
    let [end, length] = [row + 1, lengthOf(row)];
    while (end < rows && followsInMemory(end)) length += lengthOf(end++);
    const bytes = duckdb.get_data_from_pointer(data, row * STRING.bytes + STRING.pointerAt, length) as Buffer;
    for (let at = 0; row < end; at += lengthOf(row++)) values.push(convert(bytes, at, at + lengthOf(row)));
  }
  return values;
}

const readLists =
  (readItems: ReadVector): ReadVector =>
  (vector, rows) => {
    const size = duckdb.list_vector_get_size(vector);
    const items = size > 0 ? readItems(duckdb.list_vector_get_child(vector), size) : [];
    return readFixedWidth(LIST.bytes, (view, at) => {
      const start = view.getUint32(at, true);
      return items.slice(start, start + view.getUint32(at + LIST.lengthAt, true));
    })(vector, rows);
  };

/** Integers of 64 bits and more become numbers, since none of ours is too large for one. */
const READERS: Partial<Record<number, ReadVector>> = {
  [Type.BOOLEAN]: readFixedWidth(1, (view, at) => view.getUint8(at) !== 0),
  [Type.INTEGER]: readFixedWidth(4, (view, at) => view.getInt32(at, true)),
  [Type.BIGINT]: readFixedWidth(8, (view, at) => Number(view.getBigInt64(at, true))),
  [Type.UBIGINT]: readFixedWidth(8, (view, at) => Number(view.getBigUint64(at, true))),
  [Type.HUGEINT]: readFixedWidth(16, (view, at) =>
    Number((view.getBigInt64(at + 8, true) << 64n) + view.getBigUint64(at, true)),
  ),
  [Type.DOUBLE]: readFixedWidth(8, (view, at) => view.getFloat64(at, true)),
  [Type.VARCHAR]: (vector, rows) =>
    readStrings(vector, rows, (bytes, start, end) => bytes.toString("utf8", start, end)),
  [Type.BLOB]: (vector, rows) => readStrings(vector, rows, (bytes, start, end) => bytes.subarray(start, end)),
};

function findReader(type: LogicalType): ReadVector | undefined {
  const id = duckdb.get_type_id(type);
  if (id !== Type.LIST) return READERS[id];
  const readItems = findReader(duckdb.list_type_child_type(type));
  return readItems && readLists(readItems);
}

/** Returns a function that reads one column from each chunk of a result. */
export async function createColumnReader(type: LogicalType, column: number): Promise<(chunk: DataChunk) => unknown[]> {
  const read = findReader(type);
  if (read) return (chunk) => read(duckdb.data_chunk_get_vector(chunk, column), duckdb.data_chunk_get_size(chunk));
  const { DuckDBDataChunk, JSDuckDBValueConverter } = await import("@duckdb/node-api");
  const convert: typeof JSDuckDBValueConverter = (value, type) =>
    typeof value === "bigint" ? Number(value) : JSDuckDBValueConverter(value, type, convert);
  return (chunk) => new DuckDBDataChunk(chunk).convertColumnValues(column, convert);
}

/** An `INTEGER` column that is never null. */
export const readIntegers = (chunk: DataChunk, column: number, rows: number): Int32Array =>
  new Int32Array(copyData(duckdb.data_chunk_get_vector(chunk, column), rows * 4));

export type UseIntegerList = (key: number, integers: Int32Array, start: number, end: number) => void;

/** Reads a chunk of an `INTEGER` and a blob of 32-bit integers. Neither is ever null. */
export function readIntegerLists(chunk: DataChunk, use: UseIntegerList): void {
  const rows = duckdb.data_chunk_get_size(chunk);
  const keys = readIntegers(chunk, 0, rows);
  const views = new Map<Buffer, Int32Array>();
  let row = 0;
  readStrings(duckdb.data_chunk_get_vector(chunk, 1), rows, (bytes, start, end) => {
    const integers = views.get(bytes) ?? new Int32Array(bytes.buffer);
    views.set(bytes, integers);
    use(keys[row++], integers, start >> 2, end >> 2);
  });
}
