import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { usageError } from "../../domain/common/errors.js";

/** Follows the symbolic links in a path whose last parts may not exist yet. */
function followLinks(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(followLinks(dirname(path)), basename(path));
}

/**
 * DuckDB takes a `?` in a path for the start of a URL's query, and then puts its write-ahead log in a folder that does
 * not exist. So a library there can be read, but not written.
 */
export function assertWritablePath(path: string): void {
  // On Windows a long path may begin with `\\?\`, which DuckDB knows.
  const folder = followLinks(path)
    .replace(/^\\\\\?\\/, "")
    .split(/[\\/]/)
    .find((name) => name.includes("?"));
  if (folder === undefined) return;
  throw usageError(
    `The library cannot be stored under a folder whose name has a question mark. Rename "${folder}" to "${folder.replaceAll("?", "") || "review"}", or choose another folder.`,
  );
}
