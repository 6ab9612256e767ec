import { stat } from "node:fs/promises";
import { type B2gError, dataError } from "../../domain/common/errors.js";
import { counted } from "../../domain/common/text.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { decode } from "../files/decode.js";
import { wholeFile } from "../files/open.js";
import { explainUnreadable } from "../files/read.js";
import { binaryKind } from "../files/unreadable.js";
import { findHeader } from "../formats/table.js";
import { risRecords } from "../formats/tagged.js";
import { paperNamed } from "./paper-names.js";
import { type Fault, namesPapers, sheetHeader, tableRows } from "./table.js";
import { hasToolNotes, risDecision } from "./tool-notes.js";

const FAULTS_SHOWN = 10;
const RIS_START = /^[ \t]{0,8}TY {1,2}- /m;
const fix = ["curate", "apply", "--help"];

const risRows = (text: string): SheetRow[] =>
  Array.from(risRecords(text), (record) => ({
    row: record.line,
    ...paperNamed({
      id: record.get("ID"),
      doi: record.get("DO"),
      links: record.all("UR", "AN"),
      title: record.get("TI", "T1"),
      year: record.get("PY", "Y1", "DA"),
    }),
    ...risDecision(record.all("N1")),
    stage: null,
    revision: null,
  }));

function notASheet(path: string, text: string): B2gError {
  if (text.trim() === "") return dataError(`${path} is empty.`, { fix });
  if (RIS_START.test(text))
    return dataError(`${path} is RIS without the decisions of ASReview or Rayyan. Export it again, with them.`, {
      fix,
    });
  const lacking = findHeader(text, namesPapers)
    ? "no column of decisions. Name one decision, included or label"
    : "no header that names papers and decisions. It needs a column id, doi, pmid or title, and a column decision";
  return dataError(`${path} has ${lacking}.`, { fix });
}

function refusal(path: string, faults: Fault[]): B2gError {
  const lines = faults.slice(0, FAULTS_SHOWN).map(({ row, fault }) => `row ${row}: ${fault}`);
  if (faults.length > FAULTS_SHOWN) lines.push(`and ${counted(faults.length - FAULTS_SHOWN, "more row")}`);
  const advice = "A decision is accepted, include, yes or 1; rejected, exclude, no or 0; or undecided, maybe or blank.";
  return dataError(`Nothing was applied. In ${path}, ${lines.join("; ")}. ${advice}`, { fix });
}

async function textOf(path: string): Promise<string> {
  if (!(await stat(path)).isFile()) throw dataError(`${path} is not a file. Name the sheet itself.`, { fix });
  const bytes = await wholeFile(path);
  const binary = binaryKind(bytes.subarray(0, 1 << 20));
  if (binary) throw dataError(`${path} ${binary}`, { fix });
  return (await decode(bytes)).text;
}

/** The rows of a screening sheet, or of an export of ASReview or Rayyan. One faulty row refuses them all. */
export async function readSheet(path: string): Promise<SheetRow[]> {
  const text = await textOf(path).catch(explainUnreadable(path));
  if (RIS_START.test(text.slice(0, 2000)) && hasToolNotes(text)) return risRows(text);
  const header = sheetHeader(text);
  if (!header) throw notASheet(path, text);
  const rows = tableRows(text, header);
  const faults = rows.filter((row) => "fault" in row);
  if (faults.length > 0) throw refusal(path, faults);
  return rows.filter((row): row is SheetRow => !("fault" in row));
}
