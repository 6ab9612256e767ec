import { shorten } from "../../domain/common/text.js";
import { STAGES, type Status } from "../../domain/records/decision.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { COLUMNS } from "../formats/columns.js";
import { parseCount } from "../formats/fields/numbers.js";
import { findHeader, type Header, type Row, readRows, toColumnKey, toColumnKeys } from "../formats/table.js";
import { parseDecision } from "./answers.js";
import { identifyPaper } from "./paper-names.js";
import { hasToolNotes, parseRayyanNotes } from "./tool-notes.js";

export type InvalidRow = { row: number; fault: string };

const IDS = toColumnKeys("id, paper id");
const LINKS = [...COLUMNS.ids, ...COLUMNS.links];
const IDENTIFYING_COLUMNS = [...IDS, ...COLUMNS.doi, ...COLUMNS.pmid, ...LINKS, ...COLUMNS.title];
const REASONS = toColumnKeys("reason, exclusion reason, reason for exclusion, reasons, exclusion reasons");
const NOTES = toColumnKeys("asreview_note, note, notes, comment, comments");

/** ASReview's export repeats the decision columns of its input. Its own label is newer, so it takes precedence. */
const ASREVIEW_LABEL = "asreviewlabel";
const DECISIONS = [ASREVIEW_LABEL, ...toColumnKeys("decision, included, final_included, label_included")];
/** These headers do not always mean a decision, so they are used only if the table has none of `DECISIONS`. */
const VAGUE_DECISIONS = toColumnKeys("label, include, screening decision, verdict, curation_status, status");

function findDecisionColumns(columns: readonly string[]): string[] {
  const plain = DECISIONS.filter((key) => columns.includes(key));
  return plain.length > 0 ? plain : VAGUE_DECISIONS.filter((key) => columns.includes(key)).slice(0, 1);
}

export const identifiesPapers = (columns: readonly string[]): boolean =>
  columns.some((key) => IDENTIFYING_COLUMNS.includes(key));

/** Finds a header that has a column to identify papers and a column of decisions (for Rayyan, the notes). */
export function findSheetHeader(text: string): Header | undefined {
  const isRayyan = (columns: string[]): boolean =>
    columns.includes("notes") && (columns.includes("key") || hasToolNotes(text));
  return findHeader(
    text,
    (columns) => identifiesPapers(columns) && (findDecisionColumns(columns).length > 0 || isRayyan(columns)),
  );
}

/** Reads a row's decision from its decision columns, which must not contradict each other. */
function readDecision(row: Row, columns: readonly string[]): Status | { fault: string } {
  let decided: Status = "candidate";
  for (const column of columns) {
    const cell = row.get(column) ?? "";
    const status = parseDecision(cell);
    if (status === undefined) return { fault: `${JSON.stringify(shorten(cell, 40))} is not a decision` };
    if (status === "candidate") continue;
    if (column === ASREVIEW_LABEL) return status;
    if (decided !== "candidate" && decided !== status)
      return { fault: "one column accepts the paper and another rejects it" };
    decided = status;
  }
  return decided;
}

/** Reads each row below the header as a decision, or as the reason why the row is invalid. */
export function readSheetRows(text: string, header: Header): (SheetRow | InvalidRow)[] {
  const present = (candidates: readonly string[]): string[] => candidates.filter((key) => header.columns.includes(key));
  const [ids, dois, pmids, links, titles, years, reasons, notes] = [
    IDS,
    COLUMNS.doi,
    COLUMNS.pmid,
    LINKS,
    COLUMNS.title,
    COLUMNS.year,
    REASONS,
    NOTES,
  ].map(present);
  const decisions = findDecisionColumns(header.columns);
  // Only bib2graph's own sheets have `revision`. In other tables, `stage` may mean something else, such as tumour
  // stage.
  const isOwnSheet = header.columns.includes("revision");

  return readRows(text, header).map((row) => {
    const { get, number } = row;
    if (row.fault) return { row: number, fault: row.fault };
    const status = readDecision(row, decisions);
    if (typeof status !== "string") return { row: number, ...status };
    const stage = STAGES.find((name) => name === toColumnKey(get("stage") ?? "")) ?? null;
    if (isOwnSheet && stage === null && get("stage"))
      return { row: number, fault: `its stage is none of ${STAGES.join(", ")}` };
    const note = get(...notes) ?? null;
    const isRayyan = status === "candidate" && (decisions.length === 0 || note?.includes("RAYYAN-INCLUSION"));
    return {
      row: number,
      ...identifyPaper({
        id: get(...ids),
        doi: get(...dois),
        pmid: get(...pmids),
        links: links.flatMap((key) => get(key) ?? []),
        title: get(...titles),
        year: get(...years),
      }),
      ...(isRayyan ? parseRayyanNotes(note ?? "") : { status, reason: get(...reasons) ?? null, note }),
      stage,
      revision: parseCount(get("revision") ?? "") ?? null,
    };
  });
}
