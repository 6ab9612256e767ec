import type { Expression } from "../../../domain/query/search/expression.js";

/** The works that a scan of local files looks for. A name is a `WorkIdentifier`. */
export type WorkFilter =
  { named: readonly { kind: string; value: string }[] } | { citing: readonly string[] } | { matching: Expression };

/** A row of a Parquet file, counted from 1: the work as JSON, and apart from it the JSON of its inverted index. */
export type ParquetRow = { row: number; json: string; abstractIndex: string | null };

/** Reads the Parquet form of OpenAlex's works. A file that is damaged is a data error. */
export interface ParquetWorks {
  /** The number of rows, or `undefined` if the file holds something else than works. */
  countWorks(path: string): Promise<number | undefined>;
  /** Gives, in the file's order, every work that meets the filter, and maybe some that do not. */
  readWorks(path: string, filter?: WorkFilter): AsyncIterable<ParquetRow[]>;
}
