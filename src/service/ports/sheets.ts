import type { SheetRow } from "../../domain/screening/sheet.js";

export type SheetCell = string | number | null;

export interface StagedSheet {
  /** Renames it into place. Returns the backup of what was there, if that was edited or is not ours. */
  publish(): string | null;
  discard(): void;
}

/** Screening sheets on disk. Paths are absolute. `ledger` is the file that remembers what we wrote where. */
export interface Sheets {
  /** Every row, or a data error that names the faulty ones. */
  read(path: string): Promise<SheetRow[]>;
  /** Where the file at `path` would be kept, if it would. Refuses a path that cannot take a sheet. */
  backupFor(path: string, ledger: string): Promise<string | null>;
  stage(path: string, rows: Iterable<readonly SheetCell[]>, ledger: string): Promise<StagedSheet>;
}
