import { readFile, stat } from "node:fs/promises";
import { dataError, usageError } from "../../domain/common/errors.js";
import { MEGABYTE } from "../formats/limits.js";
import { decodeVerbatim } from "./decode.js";

const MAX_BYTES = MEGABYTE;

/** The text of the file that `seed --strategy` names, with its spacing and line ends as they are. */
export async function readStrategy(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found || found.isDirectory()) {
    throw usageError(
      `--strategy names ${path}, which is not a file. Save the search as a text file and give its path.`,
    );
  }
  if (found.size > MAX_BYTES) throw dataError(`${path} is larger than the limit of 1 MB for --strategy.`);
  const text = decodeVerbatim(await readFile(path));
  if (text.trim() === "") throw dataError(`${path} is empty. Put the search in it as it was run.`);
  if (/\0|^%PDF-|^\{\\rtf/.test(text)) {
    throw dataError(`${path} is not plain text. Save the search as a .txt file, and give that to --strategy.`);
  }
  return text;
}
