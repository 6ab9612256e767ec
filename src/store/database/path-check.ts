import { usageError } from "../../domain/common/errors.js";

/**
 * DuckDB takes a `?` in a path for the start of a URL's query, and then puts its write-ahead log in a folder that does
 * not exist. So a library there can be read, but not written.
 */
export function assertWritablePath(path: string): void {
  // On Windows a long path may begin with `\\?\`, which DuckDB knows.
  const folder = path.split(/[\\/]/).find((name) => name.includes("?") && name !== "?");
  if (folder === undefined) return;
  throw usageError(
    `The library cannot be stored under a folder whose name has a question mark. Rename "${folder}" to "${folder.replaceAll("?", "")}", or choose another folder.`,
  );
}
