import { isAscii, isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";

export type Decoded = {
  text: string;
  /** `utf-8`, `utf-16le`, `utf-16be`, `utf-32le`, `utf-32be` or `windows-1252`. */
  encoding: string;
  /** The file is not valid Unicode, so its non-ASCII characters may have been misread. */
  doubtful: boolean;
};

/**
 * The encodings that jschardet may choose from, each with the name that bib2graph reports. Allowing more makes it
 * misread windows-1252: with windows-1251 allowed, it takes `Muñoz` and whole Scopus exports for Cyrillic.
 */
const ENCODING_NAMES: Record<string, string> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  "utf-32": "utf-32",
  "utf-32-le": "utf-32le",
  "utf-32-be": "utf-32be",
  cp1252: "windows-1252",
};

const BLOCK_BYTES = 1 << 17;
const CODE_FENCE = /^\s{0,20}```[\w-]{0,20}\n(.*\n)```\s{0,20}$/s;

/**
 * Where jschardet's sample starts. It needs about 50 ms for a megabyte, too slow for a whole file, and leading blocks
 * of plain ASCII would not show it whether the rest is UTF-8 or windows-1252.
 */
function findSampleStart(bytes: Buffer): number {
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES)
    if (!isAscii(bytes.subarray(start, start + BLOCK_BYTES))) return start;
  return 0;
}

export function detectEncoding(bytes: Buffer): string {
  const { encoding } = chardet.detect(bytes.subarray(findSampleStart(bytes)), {
    includeEncodings: Object.keys(ENCODING_NAMES),
    compatNames: false,
    // Two blocks, so that a character at the end of the first is complete.
    maxBytes: 2 * BLOCK_BYTES,
  });
  // jschardet names no encoding for what looks binary, and no byte order for a file with a byte order mark.
  const name = ENCODING_NAMES[encoding ?? "utf-8"];
  return name === "utf-16" || name === "utf-32" ? `${name}${bytes[0] === 0xff ? "le" : "be"}` : name;
}

/** Turns a file's bytes into text, and changes nothing in it. */
export const decodeVerbatim = (bytes: Buffer): string => iconv.decode(bytes, detectEncoding(bytes));

/**
 * Turns a file's bytes into text with `\n` for every line end. Removes byte order marks, including those in the middle
 * of joined files, and the Markdown code fence around text that was copied from a chat.
 */
export async function decode(bytes: Buffer): Promise<Decoded> {
  const encoding = detectEncoding(bytes);
  // Not TextDecoder: it has no UTF-32, and in Node 20 it reads windows-1252 as Latin-1.
  const text = iconv
    .decode(bytes, encoding)
    .replaceAll("\ufeff", "")
    .replace(/\r{1,2}\n|\r/g, "\n")
    .replace(CODE_FENCE, "\n$1");
  return { text, encoding, doubtful: ["utf-8", "windows-1252"].includes(encoding) && !isUtf8(bytes) };
}
