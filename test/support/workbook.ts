import { readFileSync, writeFileSync } from "node:fs";
import * as XLSX from "@e965/xlsx";

/** The rows of each sheet of a workbook, by the sheet's name. The library is not the one that b2g writes with. */
export function readWorkbook(path) {
  const { Sheets } = XLSX.read(readFileSync(path));
  return Object.fromEntries(
    Object.entries(Sheets).map(([name, sheet]) => [name, XLSX.utils.sheet_to_json(sheet, { defval: "" })]),
  );
}

/** Types into a workbook's first sheet, and saves it. `fill` returns a row's new cells by column. Returns the rows as they were. */
export function fillWorkbook(path, fill) {
  const workbook = XLSX.read(readFileSync(path));
  const sheet = workbook.Sheets[workbook.SheetNames[0]];
  const rows = XLSX.utils.sheet_to_json(sheet, { defval: "" });
  for (const [at, row] of rows.entries()) {
    for (const [column, value] of Object.entries(fill(row, at))) {
      const c = Object.keys(row).indexOf(column);
      if (c < 0) throw new Error(`${path} has no column ${column}`);
      XLSX.utils.sheet_add_aoa(sheet, [[value]], { origin: { r: at + 1, c } });
    }
  }
  writeFileSync(path, XLSX.write(workbook, { type: "buffer", bookType: "xlsx" }));
  return rows;
}
