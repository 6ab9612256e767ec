import type { Envelope } from "../service/pipeline/envelope.js";

const PIPE_WIDTH = 160;

/** The width to lay text out for: the terminal's, or else `COLUMNS`, or else a default for pipes. */
export const getColumns = (stream: NodeJS.WriteStream): number =>
  stream.columns || Number(process.env.COLUMNS) || PIPE_WIDTH;

/** Prints the envelope as one line. It escapes the control characters and line separators that JSON allows raw. */
export function printJson(envelope: Envelope): void {
  const toEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(envelope).replace(/[\u007f-\u009f\u2028\u2029]/g, toEscape)}\n`);
}
