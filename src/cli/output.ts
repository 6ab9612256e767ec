import { type Envelope, formatEnvelope } from "../service/pipeline/envelope.js";

const PIPE_WIDTH = 160;

/** The width to lay text out for: the terminal's, or else `COLUMNS`, or else a default for pipes. */
export const getColumns = (stream: NodeJS.WriteStream): number =>
  stream.columns || Number(process.env.COLUMNS) || PIPE_WIDTH;

export function printJson(envelope: Envelope): void {
  process.stdout.write(formatEnvelope(envelope));
}
