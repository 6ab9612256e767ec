import type { ParquetRow, ParquetWorks } from "../../service/fetching/parquet/ports.js";
import type { Entry } from "../formats/format.js";
import { toParquetEntry } from "../formats/openalex-parquet.js";
import type { OpenFile } from "./open-file.js";

const NOT_WORKS =
  "is a Parquet file, but not of OpenAlex works: it has no id column with their ids. " +
  "Read a corpus.parquet with b2g snapshot restore --from-corpus, and save any other table as CSV.";

async function* toEntries(batches: AsyncIterable<ParquetRow[]>): AsyncGenerator<Entry[]> {
  for await (const rows of batches) yield rows.map(toParquetEntry);
}

export async function openParquet(path: string, parquet: ParquetWorks): Promise<OpenFile | { unreadable: string }> {
  if ((await parquet.countWorks(path)) === undefined) return { unreadable: NOT_WORKS };
  const batches = toEntries(parquet.readWorks(path));
  return { format: "openalex-parquet", encoding: "utf-8", doubtful: false, unit: "row", batches };
}
