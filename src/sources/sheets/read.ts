import { stat } from "node:fs/promises";
import { type B2gError, dataError } from "../../domain/common/errors.js";
import { formatCount } from "../../domain/common/text.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { decode } from "../files/decode.js";
import { readWholeFile } from "../files/open.js";
import { explainUnreadable } from "../files/read.js";
import { describeBinaryFile, describeNonText } from "../files/unreadable.js";
import { findHeader } from "../formats/table.js";
import { parseRisRecords } from "../formats/tagged.js";
import { identifyPaper } from "./paper-names.js";
import { findSheetHeader, type InvalidRow, identifiesPapers, readSheetRows } from "./table.js";
import { hasToolNotes, parseRisNotes } from "./tool-notes.js";

const MAX_ERRORS_SHOWN = 10;
const RIS_START = /^[ \t]{0,8}TY {1,2}- /m;
const fix = ["curate", "apply", "--help"];

const readRisRows = (text: string): SheetRow[] =>
  Array.from(parseRisRecords(text), (record) => ({
    row: record.line,
    ...identifyPaper({
      id: record.get("ID"),
      doi: record.get("DO"),
      links: record.all("UR", "AN"),
      title: record.get("TI", "T1"),
      year: record.get("PY", "Y1", "DA"),
    }),
    ...parseRisNotes(record.all("N1")),
    stage: null,
    revision: null,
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
  const lines = invalidRows.slice(0, MAX_ERRORS_SHOWN).map(({ row, fault }) => `row ${row}: ${fault}`);
  if (invalidRows.length > MAX_ERRORS_SHOWN)
    lines.push(`and ${formatCount(invalidRows.length - MAX_ERRORS_SHOWN, "more row")}`);
  const advice = "A decision is accepted, include, yes or 1; rejected, exclude, no or 0; or undecided, maybe or blank.";
  return dataError(`Nothing was applied. In ${path}, ${lines.join("; ")}. ${advice}`, { fix });
}

async function readSheetText(path: string): Promise<string> {
  if (!(await stat(path)).isFile()) throw dataError(`${path} is not a file. Name the sheet itself.`, { fix });
  const bytes = await readWholeFile(path);
  const binary = describeBinaryFile(bytes.subarray(0, 1 << 20));
  if (binary) throw dataError(`${path} ${binary}`, { fix });
  const { text } = await decode(bytes);
  const nonText = describeNonText(text);
  if (nonText) throw dataError(`${path} ${nonText}`, { fix });
  return text;
}

/** Reads a screening sheet, or an export of ASReview or Rayyan. If any row is invalid, the whole file is rejected. */
export async function readSheet(path: string): Promise<SheetRow[]> {
  const text = await readSheetText(path).catch(explainUnreadable(path));
  if (RIS_START.test(text.slice(0, 2000)) && hasToolNotes(text)) return readRisRows(text);
  const header = findSheetHeader(text);
  if (!header) throw explainNotASheet(path, text);
  const rows = readSheetRows(text, header);
  const invalidRows = rows.filter((row) => "fault" in row);
  if (invalidRows.length > 0) throw explainInvalidRows(path, invalidRows);
  return rows.filter((row): row is SheetRow => !("fault" in row));
}
