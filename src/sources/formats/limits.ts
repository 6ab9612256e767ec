export const MEGABYTE = 1 << 20;

/** A file is held in memory as one string, which V8 caps at 512 MB. JSON Lines is streamed and has no limit. */
export const MAX_FILE_BYTES = 256 * MEGABYTE;

/** In characters. The limit is high because some papers have thousands of authors, each with an address. */
export const MAX_RECORD_SIZE = 8 * MEGABYTE;

/** What a workbook may unpack to, and how much text its cells may hold. Parsing takes several times as much memory. */
export const MAX_WORKBOOK_BYTES = 128 * MEGABYTE;
