// Reads the rows of a table of decisions.
import { distinct } from "../../domain/common/collections.js";
import { shorten } from "../../domain/common/text.js";
import { STAGES } from "../../domain/records/decision.js";
import type { Protocol } from "../../domain/screening/protocol.js";
import { BLANK_ROW, type SheetRow } from "../../domain/screening/sheet.js";
import { parseFieldValue } from "../../domain/studies/fields.js";
import type { SheetFile } from "../../service/screening/ports.js";
import { parseCount } from "../formats/fields/numbers.js";
import { findHeader, type Header, type Row, readRows, toColumnKey } from "../formats/table.js";
import { type Answer, parseAnswer } from "./answers.js";
import {
  ASREVIEW_LABEL,
  findDecisionColumns,
  findSheetColumns,
  identifiesPapers,
  listUnkeptColumns,
  type SheetColumns,
} from "./columns.js";
import { identifyPaper } from "./paper-names.js";
import { hasToolNotes, parseRayyanNotes } from "./tool-notes.js";

export type InvalidRow = { row: number; fault: string; advice?: string };

/** What a table gives, or the rows that keep it from being applied. */
export type TableResult = SheetFile | { invalidRows: InvalidRow[] };

type Fields = Protocol["fields"];

const DECISION_ADVICE =
  "A decision is accepted, include, yes or 1; rejected, exclude, no or 0; or undecided, maybe or blank.";

const isRayyanTable = (columns: readonly string[], text: string): boolean =>
  columns.includes("notes") && (columns.includes("key") || hasToolNotes(text));

/**
 * Finds a header that has a column to identify papers, and a column of decisions (for Rayyan, the notes), of tags or of
 * one of the protocol's fields.
 */
export function findSheetHeader(text: string, fields: Fields): Header | undefined {
  const entered = ["tags", ...Object.keys(fields).map(toColumnKey)];
  return findHeader(
    text,
    (columns) =>
      identifiesPapers(columns) &&
      (findDecisionColumns(columns).length > 0 ||
        isRayyanTable(columns, text) ||
        entered.some((key) => columns.includes(key))),
  );
}

/** Reads a row's decision from its decision columns, which must not contradict each other. */
function readAnswer(row: Row, columns: readonly string[]): Answer | Omit<InvalidRow, "row"> {
  let decided: Answer = "candidate";
  for (const column of columns) {
    const cell = row.get(column) ?? "";
    const answer = parseAnswer(cell);
    if (answer === undefined)
      return { fault: `${JSON.stringify(shorten(cell, 40))} is not a decision`, advice: DECISION_ADVICE };
    if (answer === "maybe" && decided === "candidate") decided = answer;
    if (answer === "candidate" || answer === "maybe") continue;
    if (column === ASREVIEW_LABEL) return answer;
    if ((decided === "accepted" || decided === "rejected") && decided !== answer)
      return { fault: "one column accepts the paper and another rejects it" };
    decided = answer;
  }
  return decided;
}

/**
 * `Row.get` takes markers such as "None" and "NA" for blanks, but they may be a field's value or someone's initials.
 */
const readCell = (row: Row, key: string): string => row.get(key) ?? row.getVerbatim?.(key) ?? "";

type FieldColumn = { name: string; key: string; type: Fields[string] };

function readFieldValues(row: Row, fields: readonly FieldColumn[]): { values: SheetRow["values"] } | { fault: string } {
  const values: SheetRow["values"] = [];
  for (const { name, key, type } of fields) {
    const { value, problem } = parseFieldValue(name, type, readCell(row, key));
    if (problem !== undefined && row.get(key) !== undefined) return { fault: problem.replace(/\.$/, "") };
    if (value) values.push({ field: name, value });
  }
  return { values };
}

function readRow(row: Row, columns: SheetColumns, fields: FieldColumn[], isOwnSheet: boolean): SheetRow | InvalidRow {
  const { get, number } = row;
  if (row.fault) return { row: number, fault: row.fault };
  const answer = readAnswer(row, columns.decisions);
  if (typeof answer !== "string") return { row: number, ...answer };
  const stage = STAGES.find((name) => name === toColumnKey(get("stage") ?? "")) ?? null;
  // In other tables than bib2graph's own, `stage` may mean something else, such as tumour stage.
  if (isOwnSheet && stage === null && get("stage"))
    return { row: number, fault: `its stage is none of ${STAGES.join(", ")}` };
  const extracted = readFieldValues(row, fields);
  if ("fault" in extracted) return { row: number, ...extracted };

  const note = get(...columns.notes) ?? null;
  const status = answer === "maybe" ? "candidate" : answer;
  const isRayyan =
    status === "candidate" &&
    ((columns.decisions.length === 0 && columns.notes.includes("notes")) || note?.includes("RAYYAN-INCLUSION"));
  const decision = isRayyan
    ? parseRayyanNotes(note ?? "")
    : { status, isMaybe: answer === "maybe", reason: get(...columns.reasons) ?? null, note, tags: null };
  return {
    ...BLANK_ROW,
    row: number,
    ...identifyPaper({
      id: get(...columns.ids),
      doi: get(...columns.dois),
      pmid: get(...columns.pmids),
      links: columns.links.flatMap((key) => get(key) ?? []),
      title: get(...columns.titles),
      year: get(...columns.years),
    }),
    ...decision,
    ...extracted,
    tags: get("tags") ?? decision.tags ?? null,
    screener: readCell(row, "screener").trim() || null,
    stage,
    revision: parseCount(get("revision") ?? "") ?? null,
  };
}

export const listWorkspaces = (rows: readonly Row[]): string[] =>
  distinct(rows.flatMap((row) => row.get("workspace") ?? []));

/**
 * Returns `undefined` for a table of tags or fields that also has an unknown column, which may be misnamed decisions.
 */
export function readDecisionTable(text: string, header: Header, protocolFields: Fields): TableResult | undefined {
  const fields = Object.entries(protocolFields)
    .map(([name, type]) => ({ name, key: toColumnKey(name), type }))
    .filter(({ key }) => header.columns.includes(key));
  const fieldKeys = fields.map(({ key }) => key);
  // A field may have a name, such as "comments", that would otherwise be read as something else.
  const columns = findSheetColumns(header.columns.filter((key) => !fieldKeys.includes(key)));
  const isOwnSheet = header.columns.includes("revision");
  const tableRows = readRows(text, header);
  const unkeptColumns = listUnkeptColumns(tableRows, header.columns, columns, fieldKeys);
  if (columns.decisions.length === 0 && !isRayyanTable(header.columns, text) && unkeptColumns.length > 0)
    return undefined;
  const rows = tableRows.map((row) => readRow(row, columns, fields, isOwnSheet));
  const invalidRows = rows.filter((row) => "fault" in row);
  if (invalidRows.length > 0) return { invalidRows };
  return {
    kind: isOwnSheet && header.columns.includes("conflict") ? "conflicts" : "decisions",
    rows: rows.filter((row): row is SheetRow => !("fault" in row)),
    workspaces: isOwnSheet ? listWorkspaces(tableRows) : [],
    unkeptColumns,
  };
}
