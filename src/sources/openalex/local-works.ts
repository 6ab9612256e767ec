import { readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { readLines } from "../../disk/lines.js";
import { memoize } from "../../domain/common/collections.js";
import { type B2gError, dataError, getErrorMessage } from "../../domain/common/errors.js";
import { compareText, formatCount } from "../../domain/common/text.js";
import type { ParquetWorks, WorkFilter } from "../../service/fetching/parquet/ports.js";
import type { FetchContext, Work } from "../../service/fetching/ports.js";
import { parseParquetRow } from "../formats/openalex-parquet.js";
import { parseWork } from "../formats/openalex-work.js";

/**
 * Whether a file in a source folder holds works. The data files of OpenAlex's snapshot end in plain `.gz`; its manifest
 * and CSV files are skipped.
 */
const isWorksFile = (name: string): boolean =>
  /\.(jsonl?|ndjson|gz|parquet)$/i.test(name) &&
  !/(^|[\\/])(\.|manifest\.json$|workspace\.json$)|\.csv\.gz$/i.test(name);

const unusableSourceError = (path: string, why: string): B2gError =>
  dataError(
    `Cannot use ${path} as a source: ${why}. Name OpenAlex works in JSON Lines (plain or gzip) or Parquet: a file, or a folder of them.`,
  );

function listWorksFiles(path: string): string[] {
  try {
    if (!statSync(path).isDirectory()) return [path];
    const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter(isWorksFile).sort(compareText);
    return names.map((name) => join(path, name)).filter((file) => statSync(file).isFile());
  } catch (cause) {
    throw unusableSourceError(
      path,
      (cause as NodeJS.ErrnoException).code === "ENOENT" ? "it does not exist" : getErrorMessage(cause),
    );
  }
}

/** Returns a test of whether a line may meet the filter, which is much faster than parsing the line. */
function createLineTest(filter: WorkFilter): (line: string) => boolean {
  if ("matching" in filter || ("named" in filter && filter.named.some(({ kind }) => kind !== "openalex")))
    return () => true;
  const ids = new Set("named" in filter ? filter.named.map(({ value }) => value) : filter.citing);
  return (line) => (line.match(/W\d+/gi) ?? []).some((id) => ids.has(id.toUpperCase()));
}

/** A Parquet file that is damaged at its start is still known by its name. */
async function isParquet(path: string): Promise<boolean> {
  if (/\.parquet$/i.test(path)) return true;
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close());
  return buffer.toString("latin1") === "PAR1";
}

/** One pass over the files: what it looks for, and what it has met so far. */
type Scan = {
  filter: WorkFilter;
  visit(work: Work): void;
  /** Reports that this many more lines or rows are done. */
  advance(count: number): void;
  sawWork: boolean;
  /** For each kind of thing that held no work, how many were skipped and where the first was. */
  skipped: Map<string, { count: number; first: string }>;
};

function noteSkipped({ skipped }: Scan, noun: string, place: string): void {
  memoize(skipped, noun, () => ({ count: 0, first: place })).count++;
}

async function scanLines(file: string, scan: Scan, mayMatch: (line: string) => boolean): Promise<void> {
  let number = 0;
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      number++;
      const looksComplete = line.startsWith("{") && line.endsWith("}");
      if (line.trim() === "" || (scan.sawWork && looksComplete && !mayMatch(line))) continue;
      const work = tryParseWork(line);
      if (work) scan.visit(work);
      else noteSkipped(scan, "line", `${file}, line ${number}`);
      scan.sawWork ||= work !== undefined;
    }
    scan.advance(lines.length);
  }
}

async function scanParquet(file: string, scan: Scan, parquet: ParquetWorks): Promise<void> {
  const total = await parquet.countWorks(file);
  if (total === undefined) return noteSkipped(scan, "Parquet file", file);
  scan.sawWork ||= total > 0;
  let done = 0;
  for await (const rows of parquet.readWorks(file, scan.filter)) {
    for (const row of rows) {
      const work = parseParquetRow(row) as Work | undefined;
      if (work) scan.visit(work);
      else noteSkipped(scan, "row", `${file}, row ${row.row}`);
    }
    scan.advance(rows[rows.length - 1].row - done);
    done = rows[rows.length - 1].row;
  }
  scan.advance(total - done);
}

/** OpenAlex works in JSON Lines or Parquet files. Each scan streams the files again, so that they need not fit in memory. */
export class LocalWorks {
  private readonly files: string[];
  /** The number of lines and rows, once a scan has counted them. */
  private total: number | undefined;

  constructor(
    private readonly path: string,
    private readonly context: FetchContext,
    private readonly parquet: ParquetWorks,
  ) {
    this.files = listWorksFiles(path);
  }

  /** Calls `visit` with each work that meets the filter, and with any others that are not quickly ruled out. */
  async scan(label: string, filter: WorkFilter, visit: (work: Work) => void): Promise<void> {
    const { signal, progress, warn } = this.context;
    let done = 0;
    const advance = (count: number): void => {
      signal.throwIfAborted();
      done += count;
      progress({ label, done, total: this.total });
    };
    const scan: Scan = { filter, visit, advance, sawWork: false, skipped: new Map() };
    const mayMatch = createLineTest(filter);
    for (const file of this.files)
      await ((await isParquet(file)) ? scanParquet(file, scan, this.parquet) : scanLines(file, scan, mayMatch));
    this.total = done;
    if (!scan.sawWork) throw unusableSourceError(this.path, "it holds no OpenAlex works");
    for (const [noun, { count, first }] of scan.skipped)
      warn(`Skipped ${formatCount(count, noun)} with no OpenAlex work, first in ${first}.`);
  }
}

function tryParseWork(line: string): Work | undefined {
  try {
    return parseWork(line) as Work | undefined;
  } catch {
    return undefined;
  }
}
