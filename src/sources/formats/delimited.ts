export type Cells = {
  cells: string[];
  /** Where the next row begins. */
  end: number;
  /** A cell opens with a quotation mark that nothing closes. The row is then taken to be one line. */
  unclosed?: true;
};

const QUOTE = '"';

function findClosingQuote(text: string, from: number): number {
  let at = text.indexOf(QUOTE, from);
  while (at >= 0 && text[at + 1] === QUOTE) at = text.indexOf(QUOTE, at + 2);
  return at;
}

function findCellEnd(text: string, from: number, delimiter: string): number {
  let at = from;
  while (at < text.length && text[at] !== delimiter && text[at] !== "\n") at++;
  return at;
}

/**
 * Splits the CSV row that begins at `start`, following RFC 4180. csv-parse is not used because at a stray quotation
 * mark it either rejects the file or, when relaxed, silently joins all rows up to the next mark into one cell.
 */
export function splitRow(text: string, start: number, delimiter: string, quoted = true): Cells {
  const cells: string[] = [];
  for (let at = start; ; at++) {
    while (text[at] === " ") at++;
    const isQuoted = quoted && text[at] === QUOTE;
    const close = isQuoted ? findClosingQuote(text, at + 1) : at;
    const end = findCellEnd(text, Math.max(close, at), delimiter);
    const cell = text.slice(at, end);
    if (!isQuoted) cells.push(cell);
    else if (close >= 0 && text.slice(close + 1, end).trim() === "")
      cells.push(text.slice(at + 1, close).replaceAll('""', QUOTE));
    // A cell such as `"Fen" and other words` is not a quoted cell. Its quotation marks are part of the text.
    else if (close >= 0 && !cell.includes("\n")) cells.push(cell);
    else return { cells, end: findCellEnd(text, at, "\n") + 1, unclosed: true };
    at = end;
    if (text[at] !== delimiter) return { cells, end: at + 1 };
  }
}
