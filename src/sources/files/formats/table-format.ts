import type { Draft } from "../draft.js";
import { invertsNames } from "../fields/people.js";
import { type Entry, entryOf, type Format } from "../format.js";
import { findHeader, type Header, type Row, readRows } from "../table.js";
import { COLUMNS } from "./columns.js";

type Layout = {
  name: string;
  isHeader(columns: string[]): boolean;
  isQuoted?(text: string, header: Header): boolean;
  /** `inverted`: the file writes names as `Family, Given`, which one row alone can leave open. */
  draft(row: Row, inverted: boolean): Draft;
};

const addsUp = (row: Row, { columns }: Header): boolean =>
  /^(?:(?:grand |sub)?totals?|sum):?$/i.test(row.get(columns[0]) ?? "") &&
  row.get(...COLUMNS.doi, ...COLUMNS.authors.filter((key) => key !== columns[0])) === undefined;

/** A format that is a table with one record to a row. */
export function tableFormat({ name, isHeader, isQuoted, draft }: Layout): Format {
  function* read(text: string): Generator<Entry> {
    const header = findHeader(text, isHeader);
    if (!header) return;
    const rows = readRows(text, header, { quoted: isQuoted?.(text, header) });
    const inverted = invertsNames(rows.flatMap((row) => row.get(...COLUMNS.authors) ?? []));
    for (const row of rows) {
      if (row.fault) yield { line: row.line, fault: row.fault };
      else if (addsUp(row, header)) yield { line: row.line, fault: "it is a row of totals" };
      else
        yield entryOf(
          row,
          () => draft(row, inverted),
          row.cutOff ? "ends with the file and may be incomplete" : undefined,
        );
    }
  }
  return { name, detect: (head) => findHeader(head, isHeader)?.start ?? -1, read };
}
