import { Parser } from "htmlparser2";
import type { Sheet } from "./spreadsheet.js";

const MAX_DEPTH = 200;
const MAX_SKIPPED_CELLS = 256;

/**
 * Reads the tables of a web page or of Excel 2003's XML. CNKI and some other databases save these under the name `.xls`.
 */
export function readMarkupTables(text: string): Sheet[] {
  const sheets: Sheet[] = [];
  let row: string[] = [];
  let isInCell = false;
  let depth = 0;
  const isCell = (name: string): boolean => /^(?:t[dh]|(?:ss:)?cell)$/.test(name);
  const addText = (piece: string): void => {
    if (isInCell) row[row.length - 1] += piece;
  };
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > MAX_DEPTH) parser.pause();
        if (/^(?:ss:)?table$/.test(name)) sheets.push({ name: `Table ${sheets.length + 1}`, hidden: false, rows: [] });
        else if (/^(?:tr|(?:ss:)?row)$/.test(name)) {
          [row, isInCell] = [[], false];
          sheets.at(-1)?.rows.push(row);
        } else if (isCell(name)) {
          // Excel leaves out empty cells, and gives the next one its column number.
          const column = Math.min(Number(attributes["ss:index"]), MAX_SKIPPED_CELLS);
          do row.push("");
          while (row.length < column);
          isInCell = true;
        } else if (name === "br" || name === "p") addText("\n");
      },
      ontext: addText,
      onclosetag(name) {
        depth--;
        if (isCell(name)) isInCell = false;
      },
    },
    { recognizeSelfClosing: true },
  );
  parser.end(text);
  return sheets;
}
