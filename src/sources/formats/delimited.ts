export type Cells = {
  cells: string[];
  /** Where the next row begins. */
  end: number;
  /** A cell opens with a quotation mark that nothing closes. The row is then taken to be one line. */
  unclosed?: true;
};

const QUOTE = '"';

function closingQuote(text: string, from: number): number {
  let at = text.indexOf(QUOTE, from);
  while (at >= 0 && text[at + 1] === QUOTE) at = text.indexOf(QUOTE, at + 2);
  return at;
}

function cellEnd(text: string, from: number, delimiter: string): number {
  let at = from;
  while (at < text.length && text[at] !== delimiter && text[at] !== "\n") at++;
  return at;
}

/**
 * The row that begins at `start`, after RFC 4180. Not csv-parse: at a stray quotation mark it either gives up on the
 * file or, when relaxed, silently makes one cell of all rows up to the next mark.
 */
export function splitRow(text: string, start: number, delimiter: string, quoted = true): Cells {
  const cells: string[] = [];
  for (let at = start; ; at++) {
    while (text[at] === " ") at++;
    const isQuoted = quoted && text[at] === QUOTE;
    const close = isQuoted ? closingQuote(text, at + 1) : at;
    const end = cellEnd(text, Math.max(close, at), delimiter);
    const cell = text.slice(at, end);
    if (!isQuoted) cells.push(cell);
    else if (close >= 0 && text.slice(close + 1, end).trim() === "")
      cells.push(text.slice(at + 1, close).replaceAll('""', QUOTE));
    // `"Fen" and other words` merely begins with a quotation.
    else if (close >= 0 && !cell.includes("\n")) cells.push(cell);
    else return { cells, end: cellEnd(text, at, "\n") + 1, unclosed: true };
    at = end;
    if (text[at] !== delimiter) return { cells, end: at + 1 };
  }
}
