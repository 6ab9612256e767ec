// The process that spreadsheet.ts starts. It parses one workbook, sends back its sheets, and ends.
import { runInNewContext } from "node:vm";
import { type CellObject, CFB, read, SSF, type WorkBook } from "@e965/xlsx";
import { MAX_WORKBOOK_BYTES } from "./limits.js";
import type { ParseReply, ParseRequest } from "./spreadsheet.js";

const MAX_ROWS = 1 << 20;

/** SheetJS puts no limit on what it unpacks, so it is given a zip of the unpacked parts that is not compressed. */
function joinParts(parts: Map<string, Buffer>): Buffer {
  const zip = CFB.utils.cfb_new();
  for (const [name, content] of parts) CFB.utils.cfb_add(zip, name, content, { unsafe: true });
  return CFB.write(zip, { fileType: "zip", type: "buffer", compression: false });
}

const pad = (number: number): string => String(number).padStart(2, "0");

/** A cell's value, not its display: a date is `YYYY-MM-DD`, and a number has all its digits and no separators. */
function formatCell({ t: type, v: value, z: format }: CellObject, date1904: boolean): string {
  if (value === undefined || type === "e") return "";
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "";
  const date = type === "n" && format && SSF.is_date(format) && SSF.parse_date_code(value, { date1904 });
  return date ? `${date.y}-${pad(date.m)}-${pad(date.d)}` : String(value).replace(/\r\n?/g, "\n");
}

function listSheets(workbook: WorkBook): ParseReply {
  const date1904 = Boolean(workbook.Workbook?.WBProps?.date1904);
  // Many cells can share one long text, and one cell can be far from A1, so a small file can hold a huge table.
  let size = 0;
  const sheets = workbook.SheetNames.map((name, position) => {
    const cells: (CellObject[] | undefined)[] = workbook.Sheets[name]?.["!data"] ?? [];
    if (cells.length > MAX_ROWS) size = Number.POSITIVE_INFINITY;
    const rows = Array.from(size > MAX_WORKBOOK_BYTES ? [] : cells, (row = []) => {
      size += 8 * (row.length + 1);
      if (size > MAX_WORKBOOK_BYTES) return [];
      const texts = Array.from(row, (cell) => (cell ? formatCell(cell, date1904) : ""));
      for (const text of texts) size += text.length;
      return texts;
    });
    return { name, hidden: Boolean(workbook.Workbook?.Sheets?.[position]?.Hidden), rows };
  });
  return size > MAX_WORKBOOK_BYTES ? "too-large" : sheets;
}

function parse({ content, timeout }: ParseRequest): ParseReply {
  const options = { dense: true, cellNF: true, cellText: false, cellHTML: false, cellFormula: false };
  const run = (): ParseReply => listSheets(read(content instanceof Map ? joinParts(content) : content, options));
  try {
    // The time limit is kept here, so that an endless loop also ends if the parent has been killed.
    return runInNewContext("run()", { run }, { timeout });
  } catch (error) {
    return /password|encrypt/i.test(String(error)) ? "encrypted" : "damaged";
  }
}

process.once("message", (request: ParseRequest) => process.send?.(parse(request), () => process.disconnect()));
