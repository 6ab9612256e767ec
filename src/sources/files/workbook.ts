import { B2gError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import type { Entry, Format } from "../formats/format.js";
import { detectFormat } from "../formats/index.js";
import { MEGABYTE } from "../formats/limits.js";
import { readMarkupTables } from "../formats/markup-table.js";
import { formatSheetAsText, readSpreadsheet, type Sheet } from "../formats/spreadsheet.js";
import type { OpenFile } from "./open-file.js";

const NO_TABLE =
  "is a workbook with no table of records. A sheet needs a header row with a title, doi or pmid column in its first 50 rows.";

/** Gives each entry the number of its row, which is less than its line after a cell that has line breaks. */
function* numberByRow(entries: Iterable<Entry>, { rows }: Sheet): Generator<Entry> {
  let [row, nextLine] = [0, 1];
  for (const entry of entries) {
    for (; row < rows.length && nextLine <= entry.line; row++) nextLine += rows[row].join("").split("\n").length;
    yield { ...entry, line: row };
  }
}

function findTables(sheets: Sheet[]): { sheet: Sheet; text: string; format: Format }[] {
  return sheets.flatMap((sheet) => {
    // With commas, no reader takes the text for a tab-delimited export, whose quotation marks are part of its cells.
    const text = formatSheetAsText(sheet, ",");
    const format = detectFormat(text.slice(0, MEGABYTE));
    const [first] = format?.read(text) ?? [];
    return format && first ? [{ sheet, text, format }] : [];
  });
}

/**
 * Opens the first visible sheet that holds records. The others are only named in a warning: people copy one list from
 * sheet to sheet as they screen it, and reading them all would count its papers several times.
 */
function openSheets(sheets: Sheet[]): OpenFile | { unreadable: string } {
  const [table, ...others] = findTables(sheets.toSorted((a, b) => Number(a.hidden) - Number(b.hidden)));
  if (!table) return { unreadable: NO_TABLE };
  const unread = formatList(others.map(({ sheet }) => `"${sheet.name}"`));
  return {
    format: table.format.name,
    encoding: "workbook",
    doubtful: false,
    batches: [numberByRow(table.format.read(table.text), table.sheet)],
    unit: "row",
    warning:
      others.length > 0
        ? `only the sheet "${table.sheet.name}" was read. To import the records in ${unread} too, save each sheet as a file of its own.`
        : undefined,
  };
}

export async function openWorkbook(bytes: Buffer): Promise<OpenFile | { unreadable: string }> {
  try {
    return openSheets(await readSpreadsheet(bytes, ""));
  } catch (error) {
    if (error instanceof B2gError) return { unreadable: error.message.trim() };
    throw error;
  }
}

export const openMarkupTables = (text: string): OpenFile | { unreadable: string } => openSheets(readMarkupTables(text));
