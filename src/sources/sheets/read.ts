import { stat } from "node:fs/promises";
import { distinct } from "../../domain/common/collections.js";
import { type B2gError, dataError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import type { Protocol } from "../../domain/screening/protocol.js";
import { BLANK_ROW, describeInvalidRows, type SheetRow } from "../../domain/screening/sheet.js";
import type { SheetFile } from "../../service/screening/ports.js";
import { decode } from "../files/decode.js";
import { readWholeFile } from "../files/open.js";
import { explainUnreadable } from "../files/read.js";
import { describeBinaryFile, describeNonText, isWorkbook } from "../files/unreadable.js";
import { findHeader } from "../formats/table.js";
import { parseRisRecords } from "../formats/tagged.js";
import { identifiesPapers } from "./columns.js";
import { findPairHeader, readPairTable } from "./pairs.js";
import { identifyPaper } from "./paper-names.js";
import { findSheetHeader, type InvalidRow, readDecisionTable, type TableResult } from "./table.js";
import { hasToolNotes, parseRisNotes } from "./tool-notes.js";

const RIS_START = /^[ \t]{0,8}TY {1,2}- /m;
const fix = ["curate", "apply", "--help"];

const readRisRows = (text: string): SheetRow[] =>
  Array.from(parseRisRecords(text), (record) => ({
    ...BLANK_ROW,
    row: record.line,
    ...identifyPaper({
      id: record.get("ID"),
      doi: record.get("DO"),
      links: record.all("UR", "AN"),
      title: record.get("TI", "T1"),
      year: record.get("PY", "Y1", "DA"),
    }),
    ...parseRisNotes(record.all("N1")),
  }));

function explainNotASheet(path: string, text: string): B2gError {
  if (text.trim() === "") return dataError(`${path} is empty.`, { fix });
  if (RIS_START.test(text))
    return dataError(`${path} is RIS without the decisions of ASReview or Rayyan. Export it again, with them.`, {
      fix,
    });
  const lacking = findHeader(text, identifiesPapers)
    ? "no column of decisions. Name one decision, included or label"
    : "no header that names papers and decisions. It needs a column id, doi, pmid or title, and a column decision";
  return dataError(`${path} has ${lacking}.`, { fix });
}

function explainInvalidRows(path: string, invalidRows: InvalidRow[]): B2gError {
  const problem = describeInvalidRows(path, invalidRows, ({ fault }) => fault);
  const advice = distinct(invalidRows.flatMap((row) => row.advice ?? []));
  return dataError([problem, ...advice].join(" "), { fix });
}

async function readBytes(path: string): Promise<Buffer> {
  if (!(await stat(path)).isFile()) throw dataError(`${path} is not a file. Name the sheet itself.`, { fix });
  return readWholeFile(path);
}

/** The visible sheets of a workbook, or else the file itself, as delimited text. */
async function readTexts(path: string): Promise<{ name: string; text: string }[]> {
  const bytes = await readBytes(path).catch(explainUnreadable(path));
  const head = bytes.subarray(0, 1 << 20);
  if (isWorkbook(head)) {
    const { formatSheetAsText, readSpreadsheet } = await import("../formats/spreadsheet.js");
    const sheets = (await readSpreadsheet(bytes, path)).filter(({ hidden }) => !hidden);
    return sheets.map((sheet) => ({ name: sheet.name, text: formatSheetAsText(sheet) }));
  }
  const binary = describeBinaryFile(head);
  if (binary) throw dataError(`${path} ${binary}`, { fix });
  const { text } = await decode(bytes);
  const nonText = describeNonText(text);
  if (nonText) throw dataError(`${path} ${nonText}`, { fix });
  return [{ name: path, text }];
}

/** Returns `undefined` if the text is no sheet that `curate apply` reads. */
function readText(text: string, fields: Protocol["fields"]): TableResult | undefined {
  if (RIS_START.test(text.slice(0, 2000)) && hasToolNotes(text))
    return { kind: "decisions", rows: readRisRows(text), workspaces: [], unkeptColumns: [] };
  const pairHeader = findPairHeader(text);
  if (pairHeader) return readPairTable(text, pairHeader);
  const header = findSheetHeader(text, fields);
  return header && readDecisionTable(text, header, fields);
}

/** Reads a screening sheet, or an export of ASReview or Rayyan. If any row is invalid, the whole file is rejected. */
export async function readSheet(path: string, fields: Protocol["fields"] = {}): Promise<SheetFile> {
  const texts = await readTexts(path);
  const tables = texts.flatMap(({ name, text }) => {
    const table = readText(text, fields);
    return table ? { name, table } : [];
  });
  if (tables.length === 0) throw explainNotASheet(path, texts[0]?.text ?? "");
  if (tables.length > 1) {
    const names = formatList(tables.map(({ name }) => `"${name}"`));
    throw dataError(`${path} has several sheets to apply: ${names}. Hide or delete all but one.`, { fix });
  }
  const [{ table }] = tables;
  if ("invalidRows" in table) throw explainInvalidRows(path, table.invalidRows);
  return table;
}
