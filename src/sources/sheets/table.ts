import { shorten } from "../../domain/common/text.js";
import { STAGES, type Status } from "../../domain/records/decision.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { COLUMNS } from "../formats/columns.js";
import { parseCount } from "../formats/fields/numbers.js";
import { columnKey, columnKeys, findHeader, type Header, type Row, readRows } from "../formats/table.js";
import { statusOf } from "./answers.js";
import { paperNamed } from "./paper-names.js";
import { hasToolNotes, rayyanDecision } from "./tool-notes.js";

export type Fault = { row: number; fault: string };

const IDS = columnKeys("id, paper id");
const LINKS = [...COLUMNS.ids, ...COLUMNS.links];
const NAMING = [...IDS, ...COLUMNS.doi, ...COLUMNS.pmid, ...LINKS, ...COLUMNS.title];
const REASONS = columnKeys("reason, exclusion reason, reason for exclusion, reasons, exclusion reasons");
const NOTES = columnKeys("asreview_note, note, notes, comment, comments");

/** ASReview's export keeps the columns of its input, whose decisions are older than its own. */
const OVERRIDING = "asreviewlabel";
const DECISIONS = [OVERRIDING, ...columnKeys("decision, included, final_included, label_included")];
/** These may mean something else, so they count only in a table that has none of the above. */
const VAGUE_DECISIONS = columnKeys("label, include, screening decision, verdict, curation_status, status");

function decisionColumns(columns: readonly string[]): string[] {
  const plain = DECISIONS.filter((key) => columns.includes(key));
  return plain.length > 0 ? plain : VAGUE_DECISIONS.filter((key) => columns.includes(key)).slice(0, 1);
}

export const namesPapers = (columns: readonly string[]): boolean => columns.some((key) => NAMING.includes(key));

/** The header of a table that both names papers and decides them. */
export function sheetHeader(text: string): Header | undefined {
  const isRayyan = (columns: string[]): boolean =>
    columns.includes("notes") && (columns.includes("key") || hasToolNotes(text));
  return findHeader(
    text,
    (columns) => namesPapers(columns) && (decisionColumns(columns).length > 0 || isRayyan(columns)),
  );
}

function decisionIn(row: Row, columns: readonly string[]): Status | { fault: string } {
  let decided: Status = "candidate";
  for (const column of columns) {
    const cell = row.get(column) ?? "";
    const status = statusOf(cell);
    if (status === undefined) return { fault: `${JSON.stringify(shorten(cell, 40))} is not a decision` };
    if (status === "candidate") continue;
    if (column === OVERRIDING) return status;
    if (decided !== "candidate" && decided !== status)
      return { fault: "one column accepts the paper and another rejects it" };
    decided = status;
  }
  return decided;
}

/** Every row below the header, as a decision or as what is wrong with it. */
export function tableRows(text: string, header: Header): (SheetRow | Fault)[] {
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
  const decisions = decisionColumns(header.columns);
  // In a table that is not ours, `stage` may be a tumour's.
  const isOurs = header.columns.includes("revision");

  return readRows(text, header).map((row) => {
    const { get, number } = row;
    if (row.fault) return { row: number, fault: row.fault };
    const status = decisionIn(row, decisions);
    if (typeof status !== "string") return { row: number, ...status };
    const stage = STAGES.find((name) => name === columnKey(get("stage") ?? "")) ?? null;
    if (isOurs && stage === null && get("stage"))
      return { row: number, fault: `its stage is none of ${STAGES.join(", ")}` };
    const note = get(...notes) ?? null;
    const isRayyan = status === "candidate" && (decisions.length === 0 || note?.includes("RAYYAN-INCLUSION"));
    return {
      row: number,
      ...paperNamed({
        id: get(...ids),
        doi: get(...dois),
        pmid: get(...pmids),
        links: links.flatMap((key) => get(key) ?? []),
        title: get(...titles),
        year: get(...years),
      }),
      ...(isRayyan ? rayyanDecision(note ?? "") : { status, reason: get(...reasons) ?? null, note }),
      stage,
      revision: parseCount(get("revision") ?? "") ?? null,
    };
  });
}
