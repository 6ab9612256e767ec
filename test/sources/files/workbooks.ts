import { utils, write } from "@e965/xlsx";

/** Writes sheets, each a list of rows, as a workbook of this type. Sheets whose names start with `_` are hidden. */
export function toWorkbook(sheets, bookType = "xlsx") {
  const workbook = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(workbook, utils.aoa_to_sheet(rows), name);
  workbook.Workbook = { Sheets: workbook.SheetNames.map((name) => ({ name, Hidden: name.startsWith("_") ? 1 : 0 })) };
  return write(workbook, { type: "buffer", bookType, compression: bookType === "xlsx" });
}
