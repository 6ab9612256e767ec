// Which columns of a table hold what, and which filled columns `curate apply` does not keep.
import { distinct, memoize } from "../../domain/common/collections.js";
import { COLUMNS } from "../formats/columns.js";
import { type Row, toColumnKey, toColumnKeys } from "../formats/table.js";

const IDS = toColumnKeys("id, paper id");
const LINKS = [...COLUMNS.ids, ...COLUMNS.links];
const IDENTIFYING = [...IDS, ...COLUMNS.doi, ...COLUMNS.pmid, ...LINKS, ...COLUMNS.title];
const REASONS = toColumnKeys("reason, exclusion reason, reason for exclusion, reasons, exclusion reasons");
const NOTES = toColumnKeys("note, notes, comment, comments");
/** ASReview numbers the notes of each export, so the highest number is the newest. */
const EXPORTED_NOTES = /^exportednotes\d*$/;

/** ASReview's export repeats the decision columns of its input. Its own label is newer, so it takes precedence. */
export const ASREVIEW_LABEL = "asreviewlabel";
const DECISIONS = [ASREVIEW_LABEL, ...toColumnKeys("decision, included, final_included, label_included")];
/** These headers do not always mean a decision, so they are used only if the table has none of `DECISIONS`. */
const VAGUE_DECISIONS = toColumnKeys("label, include, screening decision, verdict, curation_status, status");

/** What `curate dump` writes for people to read, and the columns that are read by name. */
const OWN =
  toColumnKeys(`authors, venue, keywords, cited_by_count, references_count, is_seed, scent_score, cluster, why,
  abstract, pdf_url, revision, stage, screener, workspace, conflict, tags`);
/** The metadata and bookkeeping in other tools' exports, which the library does not need from a sheet. */
const OF_OTHER_TOOLS = [
  ...[COLUMNS.authors, COLUMNS.venue, COLUMNS.date, COLUMNS.publisher, COLUMNS.issns].flat(),
  ...toColumnKeys("volume, issue, pages, language, key, month, day, location, pmc_id, record_id, asreview_ranking"),
];

export const identifiesPapers = (columns: readonly string[]): boolean =>
  columns.some((key) => IDENTIFYING.includes(key));

export function findDecisionColumns(columns: readonly string[]): string[] {
  const plain = DECISIONS.filter((key) => columns.includes(key));
  return plain.length > 0 ? plain : VAGUE_DECISIONS.filter((key) => columns.includes(key)).slice(0, 1);
}

/** For each thing that a row may give, the table's columns that hold it, in order of preference. */
export type SheetColumns = Record<
  "ids" | "dois" | "pmids" | "links" | "titles" | "years" | "decisions" | "reasons" | "notes",
  string[]
>;

export function findSheetColumns(columns: readonly string[]): SheetColumns {
  const present = (keys: readonly string[]): string[] => keys.filter((key) => columns.includes(key));
  return {
    ids: present(IDS),
    dois: present(COLUMNS.doi),
    pmids: present(COLUMNS.pmid),
    links: present(LINKS),
    titles: present(COLUMNS.title),
    years: present(COLUMNS.year),
    decisions: findDecisionColumns(columns),
    reasons: present(REASONS),
    notes: present(["asreviewnote", ...columns.filter((key) => EXPORTED_NOTES.test(key)).reverse(), ...NOTES]),
  };
}

/** The headers, as written, of the columns that `isUnread` accepts and that some row fills. */
export function listFilledColumns(rows: readonly Row[], isUnread: (key: string, row: Row) => boolean): string[] {
  const keys = new Map<string, string>();
  const getKey = (name: string): string => memoize(keys, name, () => toColumnKey(name));
  const filled = rows.flatMap((row) => row.written?.list((name) => isUnread(getKey(name), row)) ?? []);
  return distinct(filled.filter(([, cell]) => cell.trim() !== "").map(([name]) => name.trim() || "(no header)"));
}

/** The filled columns whose content is lost: unknown ones, and a second note or reason beside the one that is read. */
export function listUnkeptColumns(
  rows: readonly Row[],
  header: readonly string[],
  columns: SheetColumns,
  fields: readonly string[],
): string[] {
  const { reasons, notes, ...others } = columns;
  const isOwnSheet = header.includes("revision");
  const known = new Set([...Object.values(others).flat(), ...fields, ...OWN, ...(isOwnSheet ? [] : OF_OTHER_TOOLS)]);
  const showsVotes = header.includes("conflict");
  return listFilledColumns(rows, (key, row) => {
    if (known.has(key) || (showsVotes && key.startsWith("vote"))) return false;
    const alike = [reasons, notes].find((keys) => keys.includes(key));
    return !alike || (row.get(key) !== undefined && row.get(key) !== row.get(...alike));
  });
}
