// Streams a JSON Lines file, which may be larger than memory.
import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { countLines, readLineBlocks, splitLines } from "../../disk/lines.js";
import type { Entry, Format } from "../formats/format.js";
import { readJsonLines } from "../formats/json.js";
import { MEGABYTE } from "../formats/limits.js";
import { detectEncoding } from "./decode.js";
import type { LineBlock, OpenFile } from "./open-file.js";

/** In these a line ends in one byte, so a file can be cut into lines before it is decoded. */
export const STREAMED_ENCODINGS = ["utf-8", "windows-1252"];

const BLOCK_BYTES = 4 * MEGABYTE;

/** `start` is the file's first bytes. The result's `doubtful` is known only once the file has been read. */
export function streamJsonLines(path: string, format: Format, start: Buffer): OpenFile {
  // `start` may end in the middle of a character, which would make UTF-8 look like windows-1252.
  const encoding = detectEncoding(start.subarray(0, start.lastIndexOf("\n") + 1));
  async function* readBlocks(): AsyncGenerator<LineBlock> {
    let firstLine = 1;
    for await (const bytes of readLineBlocks(path, BLOCK_BYTES)) {
      file.doubtful ||= !isUtf8(bytes);
      yield { bytes: encoding === "utf-8" ? bytes : Buffer.from(iconv.decode(bytes, encoding)), firstLine };
      firstLine += countLines(bytes);
    }
  }
  async function* readBatches(): AsyncGenerator<Iterable<Entry>> {
    for await (const { bytes, firstLine } of readBlocks()) yield readJsonLines(splitLines(bytes), firstLine);
  }
  const file = { format: format.name, encoding, doubtful: false, batches: readBatches(), jsonLines: readBlocks() };
  return file;
}
