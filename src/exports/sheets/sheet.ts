// Writes the screening sheet. A file already at that path may hold a reviewer's decisions, so it is backed up
// unless it is a sheet that we wrote and nobody has changed.
import { createHash, type Hash } from "node:crypto";
import { readFileSync, rmSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { removeStaleStagedFiles, stageFile, writeAtomically } from "../../disk/atomic.js";
import { backupPath } from "../../disk/output-folder.js";
import { renamePath } from "../../disk/rename.js";
import { usageError } from "../../domain/common/errors.js";
import { sha256 } from "../../domain/common/hash.js";
import type { Table } from "../../domain/common/table.js";
import type { SheetFormat, Sheets } from "../../service/screening/ports.js";
import { BOM, csvRow, fitCell } from "../common/csv.js";

const CHUNK_LENGTH = 1 << 18;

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

/**
 * The path to which the existing file must be moved, or null if it needs no backup. `incoming` is the hash of the new
 * sheet: an identical file needs none.
 */
function chooseBackupPath(path: string, hashesFile: string, incoming?: string): string | null {
  checkTarget(path);
  if (!statSync(path, { throwIfNoEntry: false })?.size) return null;
  const digest = sha256(readFileSync(path));
  return digest === incoming || Object.values(readSheetHashes(hashesFile)).includes(digest) ? null : backupPath(path);
}

function* encodeCsv({ columns, rows }: Table): Generator<Buffer> {
  let text = BOM + csvRow(columns.map(({ name }) => name));
  for (const row of rows) {
    text += csvRow(row.map((cell) => (typeof cell === "string" ? fitCell(cell) : cell)));
    if (text.length < CHUNK_LENGTH) continue;
    yield Buffer.from(text);
    text = "";
  }
  yield Buffer.from(text);
}

async function encode(content: Table | string, format: SheetFormat): Promise<Iterable<Uint8Array>> {
  if (typeof content === "string") return [Buffer.from(content)];
  return format === "xlsx" ? [await (await import("../common/xlsx.js")).writeWorkbook([content])] : encodeCsv(content);
}

function* hashChunks(chunks: Iterable<Uint8Array>, hash: Hash): Generator<Uint8Array> {
  for (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
}

export const sheetWriter: Pick<Sheets, "chooseBackupPath" | "stage"> = {
  chooseBackupPath: async (path, hashesFile) => chooseBackupPath(path, hashesFile),

  async stage(path, content, format, hashesFile) {
    checkTarget(path);
    const hash = createHash("sha256");
    const staged = stageFile(path, hashChunks(await encode(content, format), hash));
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
