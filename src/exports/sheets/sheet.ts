// Writes the screening sheet as CSV. A file already at that path may hold a reviewer's decisions, so it is backed up
// unless it is a sheet that we wrote and nobody has changed.
import { createHash } from "node:crypto";
import { readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { removeStaleStagedFiles, stageFile, writeAtomically } from "../../disk/atomic.js";
import { backupPath } from "../../disk/output-folder.js";
import { usageError } from "../../domain/common/errors.js";
import { sha256 } from "../../domain/common/hash.js";
import type { SheetCell, Sheets } from "../../service/screening/ports.js";
import { BOM, csvRow } from "../common/csv.js";

// Excel allows 32,767 UTF-16 units in a cell, and puts any excess into the rows below.
const LONGEST_CELL = 32_000;
const CHUNK_LENGTH = 1 << 18;

const REFUSED_NAMES: [RegExp, string][] = [
  [/^(?:library\.duckdb(?:\.wal)?|workspace\.json)$/i, "is the name of a workspace's own file"],
  [/\.(?:xlsx?|ods|gz)$/i, "would not open, since the sheet is plain CSV"],
];

const truncateCell = (cell: SheetCell): SheetCell =>
  typeof cell === "string" && cell.length > LONGEST_CELL
    ? `${cell.slice(0, LONGEST_CELL).replace(/[\ud800-\udbff]$/, "")}… [cut to fit a cell]`
    : cell;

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

function* encodeChunks(rows: Iterable<readonly SheetCell[]>, onChunk: (chunk: Buffer) => void): Generator<Buffer> {
  let text = BOM;
  const flush = (): Buffer => {
    const chunk = Buffer.from(text);
    text = "";
    onChunk(chunk);
    return chunk;
  };
  for (const row of rows) {
    text += csvRow(row.map(truncateCell));
    if (text.length >= CHUNK_LENGTH) yield flush();
  }
  yield flush();
}

export const sheetWriter: Pick<Sheets, "chooseBackupPath" | "stage"> = {
  chooseBackupPath: async (path, hashesFile) => chooseBackupPath(path, hashesFile),

  async stage(path, rows, hashesFile) {
    checkTarget(path);
    const hash = createHash("sha256");
    const staged = stageFile(
      path,
      encodeChunks(rows, (chunk) => hash.update(chunk)),
    );
    const digest = hash.digest("hex");
    return {
      publish() {
        const backup = chooseBackupPath(path, hashesFile, digest);
        if (backup) renameSync(path, backup);
        renameSync(staged, path);
        removeStaleStagedFiles(dirname(path));
        writeAtomically(hashesFile, `${JSON.stringify({ ...readSheetHashes(hashesFile), [path]: digest }, null, 2)}\n`);
        return backup;
      },
      discard: () => rmSync(staged, { force: true }),
    };
  },
};
