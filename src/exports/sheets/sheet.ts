// Writes the screening sheet. A file already at that path may hold a reviewer's decisions, so it is backed up
// unless it is a sheet that we wrote and nobody has changed.
import { createHash, type Hash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync, rmSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { removeStaleStagedFiles, stageStream, writeAtomically } from "../../disk/atomic.js";
import { backupPath } from "../../disk/output-folder.js";
import { renamePath } from "../../disk/rename.js";
import { collect } from "../../domain/common/collections.js";
import { usageError } from "../../domain/common/errors.js";
import type { StreamedTable, TableCell } from "../../domain/common/table.js";
import type { SheetFormat, Sheets } from "../../service/screening/ports.js";
import { BOM, csvRow, fitCell } from "../common/csv.js";

const REFUSED_NAMES: [RegExp, string][] = [
  [/^(?:library\.duckdb(?:\.wal)?|workspace\.json)$/i, "is the name of a workspace's own file"],
  [/\.(?:xls|ods|gz)$/i, "would not open, since the sheet is CSV, xlsx or HTML"],
];

function checkTarget(path: string): void {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() ?? true;
  const problem = isFile ? REFUSED_NAMES.find(([name]) => name.test(basename(path)))?.[1] : "is a folder or a device";
  if (problem)
    throw usageError(`${path} ${problem}. Give --out a file such as sheet.csv.`, { fix: ["curate", "dump", "--help"] });
}

/** Reads the file that stores, for each path, the hash of the sheet that we last wrote there. */
function readSheetHashes(hashesFile: string): Record<string, string> {
  try {
    return { ...JSON.parse(readFileSync(hashesFile, "utf8")) };
  } catch {
    // If the hashes cannot be read, every existing file is treated as the user's and backed up.
    return {};
  }
}

/** A sheet of a large library is too large to read whole. */
function hashFile(path: string): string {
  const [hash, buffer, file] = [createHash("sha256"), Buffer.allocUnsafe(1 << 20), openSync(path, "r")];
  try {
    for (let read = readSync(file, buffer); read > 0; read = readSync(file, buffer))
      hash.update(buffer.subarray(0, read));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}

/**
 * The path to which the existing file must be moved, or null if it needs no backup. `incoming` is the hash of the new
 * sheet: an identical file needs none.
 */
function chooseBackupPath(path: string, hashesFile: string, incoming?: string): string | null {
  checkTarget(path);
  if (!statSync(path, { throwIfNoEntry: false })?.size) return null;
  const digest = hashFile(path);
  return digest === incoming || Object.values(readSheetHashes(hashesFile)).includes(digest) ? null : backupPath(path);
}

const formatRow = (row: readonly TableCell[]): string =>
  csvRow(row.map((cell) => (typeof cell === "string" ? fitCell(cell) : cell)));

async function* encode(content: StreamedTable | string, format: SheetFormat): AsyncGenerator<Uint8Array> {
  if (typeof content === "string") return yield Buffer.from(content);
  if (format === "xlsx") {
    const rows = (await collect(content.batches)).flat();
    return yield await (await import("../common/xlsx.js")).writeWorkbook([{ ...content, rows }]);
  }
  yield Buffer.from(BOM + csvRow(content.columns.map(({ name }) => name)));
  for await (const rows of content.batches) yield Buffer.from(rows.map(formatRow).join(""));
}

async function* hashChunks(chunks: AsyncIterable<Uint8Array>, hash: Hash): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
}

export const sheetWriter: Pick<Sheets, "chooseBackupPath" | "stage"> = {
  chooseBackupPath: async (path, hashesFile) => chooseBackupPath(path, hashesFile),

  async stage(path, content, format, hashesFile) {
    checkTarget(path);
    const hash = createHash("sha256");
    const staged = await stageStream(path, hashChunks(encode(content, format), hash));
    const digest = hash.digest("hex");
    return {
      publish() {
        const backup = chooseBackupPath(path, hashesFile, digest);
        if (backup) renamePath(path, backup);
        renamePath(staged, path);
        removeStaleStagedFiles(dirname(path));
        writeAtomically(hashesFile, `${JSON.stringify({ ...readSheetHashes(hashesFile), [path]: digest }, null, 2)}\n`);
        return backup;
      },
      discard: () => rmSync(staged, { force: true }),
    };
  },
};
