// Reads the sheet of suspected duplicates that `curate dump --duplicates` writes.
import { fold, shorten } from "../../domain/common/text.js";
import type { PairRow } from "../../service/screening/ports.js";
import { findHeader, type Header, type Row, readRows } from "../formats/table.js";
import { parseAnswer } from "./answers.js";
import { listFilledColumns } from "./columns.js";
import { type InvalidRow, listWorkspaces, type TableResult } from "./table.js";

const OWN_COLUMN = /^(?:(?:id|title|authors|year|venue|doi|type|status|abstract)[ab]|decision|why|workspace)$/;
const WORDS = new Map([
  ["same", true],
  ["duplicate", true],
  ["different", false],
  ["not duplicate", false],
]);

export const findPairHeader = (text: string): Header | undefined =>
  findHeader(text, (columns) => ["ida", "idb", "decision"].every((key) => columns.includes(key)));

/** Whether the pair is one work: null if the cell leaves that open, and undefined if it is no answer. */
function parseSameness(cell: string): boolean | null | undefined {
  const word = WORDS.get(fold(cell));
  if (word !== undefined) return cell.includes("?") ? null : word;
  const answer = parseAnswer(cell);
  return answer === "candidate" || answer === "maybe" ? null : undefined;
}

function readPair({ get, number, fault }: Row): PairRow | InvalidRow {
  if (fault) return { row: number, fault };
  const cell = get("decision") ?? "";
  const same = parseSameness(cell);
  if (same !== undefined) return { row: number, ids: [get("ida") ?? "", get("idb") ?? ""], same };
  const advice = "Write same or different, or leave it blank.";
  return { row: number, fault: `${JSON.stringify(shorten(cell, 40))} is not a decision on a pair`, advice };
}

export function readPairTable(text: string, header: Header): TableResult {
  const tableRows = readRows(text, header);
  const rows = tableRows.map(readPair);
  const invalidRows = rows.filter((row) => "fault" in row);
  if (invalidRows.length > 0) return { invalidRows };
  return {
    kind: "duplicates",
    rows: rows.filter((row): row is PairRow => !("fault" in row)),
    workspaces: listWorkspaces(tableRows),
    unkeptColumns: listFilledColumns(tableRows, (key) => !OWN_COLUMN.test(key)),
  };
}
