import { dirname } from "node:path";
import { B2gError, getErrorMessage, storeError, subcodeError } from "../../domain/common/errors.js";
import { shorten } from "../../domain/common/text.js";

// DuckDB's errors carry no code, so they are told apart by their text.
const LOCKED = /Could not set lock|being used by another process|File is already open/i;
const FULL = /No space left|not enough space|Disk quota|File too large/i;
const FORBIDDEN = /Permission denied|Read-only file system|Access is denied|Operation not permitted/i;
const NEWER = /newer version of DuckDB|version number \d+, but/i;
/** DuckDB's own words for a failed system call. The system's reason follows them, in the user's language. */
const SYSTEM_CALL_FAILED = /Cannot open file|Could not (write|fsync|truncate|move|remove|read( from)?) file/i;
/** DuckDB's own words for a file whose content is wrong. The system's words, which may be translated, are no evidence. */
const DAMAGED =
  /^(Serialization|INTERNAL|FATAL|Catalog) Error|not a valid DuckDB|corrupt|checksum|extension|Could not read (enough|all) bytes|replaying WAL/i;

/** DuckDB's message without the path, so that a folder named `Corruption` or `Disk quota` does not decide its meaning. */
const readMessage = (error: unknown, path: string): string => getErrorMessage(error).replaceAll(dirname(path), "");

/** Windows says in the user's language that a file is in use, so there any failure to open it is worth waiting for. */
export function isLockHeld(error: unknown, path: string): boolean {
  const text = readMessage(error, path);
  return LOCKED.test(text) || (process.platform === "win32" && /Cannot open file/.test(text) && !FORBIDDEN.test(text));
}

export const damaged = (path: string, detail: string, cause?: unknown): B2gError =>
  subcodeError(
    "STORE_CORRUPT",
    `${path} ${detail}. It was left as it is. Put back a copy of it, or make a new workspace and restore a snapshot there.`,
    { cause, fix: ["snapshot", "restore", "--help"] },
  );

export const tooNew = (path: string): B2gError =>
  subcodeError(
    "STORE_TOO_NEW",
    `${path} was written by a later release of b2g, and was left as it is. Upgrade bib2graph.`,
  );

/** Turns a DuckDB error about the file into a `STORE_ERROR`. Any other error is a bug of ours, and is returned unchanged. */
export function toStoreError(cause: unknown, path: string): unknown {
  if (cause instanceof B2gError) return cause;
  const text = readMessage(cause, path);
  const detail = shorten(getErrorMessage(cause).split("\n")[0], 240);
  if (FULL.test(text))
    return storeError(`The disk is full, so nothing was changed. Free some space and try again (${detail}).`, {
      cause,
    });
  if (FORBIDDEN.test(text)) {
    return storeError(
      `${path} cannot be opened for this command. Check the permissions of the file and its folder (${detail}).`,
      { cause },
    );
  }
  if (text.startsWith("Out of Memory"))
    return storeError(`The library needs more memory than is free (${detail}).`, { cause });
  if (NEWER.test(text)) return tooNew(path);
  const isSystemError = SYSTEM_CALL_FAILED.test(text);
  if (!isSystemError && DAMAGED.test(text))
    return damaged(path, `is damaged or is not a b2g library (${detail})`, cause);
  const advice = "Close any program that has it open, check its permissions and the free disk space, and try again";
  return isSystemError || text.startsWith("IO Error")
    ? storeError(`${path} could not be read or written. ${advice} (${detail}).`, { cause })
    : cause;
}
