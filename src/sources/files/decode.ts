import { isUtf8 } from "node:buffer";

export type Decoded = {
  text: string;
  encoding: string;
  /** The file is not Unicode, and does not look like windows-1252 either. */
  doubtful?: boolean;
};

const BYTE_ORDER_MARKS = [
  ["utf-32le", "fffe0000"],
  ["utf-32be", "0000feff"],
  ["utf-16le", "fffe"],
  ["utf-16be", "feff"],
] as const;

// The bytes of one UTF-8 character beyond ASCII, seen as Latin-1.
const UTF8_RUN = /(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}){1,1000}/g;
const UTF8_RUN_OR_STRAY_BYTE = new RegExp(`${UTF8_RUN.source}|[\\x80-\\xff]`, "g");

// Whole words beyond ASCII are Cyrillic, Greek or East Asian; a symbol inside a word is a Mac or DOS accent.
const NOT_WESTERN = /[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]|[a-z][\x82\x84\x86-\x8a\x8e\x9f\xb3\xb9][a-z]/;
const CODE_FENCE = /^\s{0,20}```[\w-]{0,20}\n(.*\n)```\s{0,20}$/s;

/** UTF-16 or UTF-32, by the mark or by where the zero bytes of ASCII characters fall. */
export function wideEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString("hex", 0, 4);
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => start.startsWith(mark));
  if (marked) return marked[0];
  const sample = bytes.subarray(0, 1024);
  const zeros = [0, 0];
  for (const [at, byte] of sample.entries()) if (byte === 0) zeros[at % 2]++;
  if (Math.max(...zeros) <= sample.length / 8 || Math.min(...zeros) > sample.length / 32) return undefined;
  return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}

async function decodeAsSaved(bytes: Buffer): Promise<Decoded> {
  const wide = wideEncoding(bytes);
  if (wide === "utf-16le") return { text: bytes.toString("utf16le"), encoding: wide };
  if (wide === undefined && isUtf8(bytes)) return { text: bytes.toString(), encoding: "utf-8" };

  // Node 20's TextDecoder reads windows-1252 as Latin-1.
  const { default: iconv } = await import("iconv-lite");
  if (wide !== undefined) return { text: iconv.decode(bytes, wide), encoding: wide };

  // A UTF-8 file that was cut short, or joined to a Windows file, has stray bytes. They must not garble the rest.
  const latin1 = bytes.toString("latin1");
  const characters = latin1.match(UTF8_RUN)?.length ?? 0;
  const rest = latin1.replace(UTF8_RUN, " ");
  const strays = rest.replace(/[^\x80-\xff]+/g, "").length;
  const doubtful = NOT_WESTERN.test(rest);
  if (characters * 10 < strays)
    return { text: iconv.decode(bytes, "windows-1252"), encoding: "windows-1252", doubtful };
  const text = latin1.replace(UTF8_RUN_OR_STRAY_BYTE, (run) =>
    iconv.decode(Buffer.from(run, "latin1"), run.length === 1 ? "windows-1252" : "utf-8", { stripBOM: false }),
  );
  return { text, encoding: "utf-8", doubtful };
}

/**
 * A file's text, with `\n` for every line end. Byte order marks go, also those in the middle of joined files, and so
 * does the fence around text that was copied from a chat.
 */
export async function decode(bytes: Buffer): Promise<Decoded> {
  const decoded = await decodeAsSaved(bytes);
  const text = decoded.text.replaceAll("\ufeff", "").replace(/\r{1,2}\n|\r/g, "\n");
  return { ...decoded, text: text.replace(CODE_FENCE, "\n$1") };
}
