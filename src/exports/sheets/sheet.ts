import { createHash } from "node:crypto";
import { readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { stageFile, sweepStaging, writeAtomically } from "../../disk/atomic.js";
import { backupPath } from "../../disk/output-folder.js";
import { usageError } from "../../domain/common/errors.js";
import { sha256 } from "../../domain/common/hash.js";
import type { SheetCell, Sheets } from "../../service/screening/ports.js";
import { BOM, csvRow } from "../common/csv.js";

// Excel holds 32,767 UTF-16 units in a cell, and spills the rest into the rows below.
const LONGEST_CELL = 32_000;
const CHUNK_LENGTH = 1 << 18;

const REFUSED_NAMES: [RegExp, string][] = [
  [/^(?:library\.duckdb(?:\.wal)?|workspace\.json)$/i, "is the name of a workspace's own file"],
  [/\.(?:xlsx?|ods|gz)$/i, "would not open, since the sheet is plain CSV"],
];

const fitted = (cell: SheetCell): SheetCell =>
  typeof cell === "string" && cell.length > LONGEST_CELL
    ? `${cell.slice(0, LONGEST_CELL).replace(/[\ud800-\udbff]$/, "")}… [cut to fit a cell]`
    : cell;

function checkTarget(path: string): void {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() ?? true;
  const fault = isFile ? REFUSED_NAMES.find(([name]) => name.test(basename(path)))?.[1] : "is a folder or a device";
  if (fault)
    throw usageError(`${path} ${fault}. Give --out a file such as sheet.csv.`, { fix: ["curate", "dump", "--help"] });
}

/** For each path, the digest of the sheet that we last wrote there. */
function readLedger(ledger: string): Record<string, string> {
  try {
    return { ...JSON.parse(readFileSync(ledger, "utf8")) };
  } catch {
    // Without a readable ledger, no file counts as ours.
    return {};
  }
}

/** `incoming` is the digest of the new sheet: a file that equals it loses nothing. */
function backupFor(path: string, ledger: string, incoming?: string): string | null {
  checkTarget(path);
  if (!statSync(path, { throwIfNoEntry: false })?.size) return null;
  const digest = sha256(readFileSync(path));
  return digest === incoming || Object.values(readLedger(ledger)).includes(digest) ? null : backupPath(path);
}

function* chunksOf(rows: Iterable<readonly SheetCell[]>, onChunk: (chunk: Buffer) => void): Generator<Buffer> {
  let text = BOM;
  const flush = (): Buffer => {
    const chunk = Buffer.from(text);
    text = "";
    onChunk(chunk);
    return chunk;
  };
  for (const row of rows) {
    text += csvRow(row.map(fitted));
    if (text.length >= CHUNK_LENGTH) yield flush();
  }
  yield flush();
}

export const sheetWriter: Pick<Sheets, "backupFor" | "stage"> = {
  backupFor: async (path, ledger) => backupFor(path, ledger),

  async stage(path, rows, ledger) {
    checkTarget(path);
    const hash = createHash("sha256");
    const staged = stageFile(
      path,
      chunksOf(rows, (chunk) => hash.update(chunk)),
    );
    const digest = hash.digest("hex");
    return {
      publish() {
        const backup = backupFor(path, ledger, digest);
        if (backup) renameSync(path, backup);
        renameSync(staged, path);
        sweepStaging(dirname(path));
        writeAtomically(ledger, `${JSON.stringify({ ...readLedger(ledger), [path]: digest }, null, 2)}\n`);
        return backup;
      },
      discard: () => rmSync(staged, { force: true }),
    };
  },
};
