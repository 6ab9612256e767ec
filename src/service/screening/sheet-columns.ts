// The columns of the sheets of papers that `curate dump` writes. To add one, add it to `COLUMNS`.

import { distinctBy } from "../../domain/common/collections.js";
import type { StreamedTable, TableCell, TableColumn } from "../../domain/common/table.js";
import { compareText } from "../../domain/common/text.js";
import type { Stage } from "../../domain/records/decision.js";
import { doiUrl, openAlexUrl } from "../../domain/records/identifiers.js";
import type { Paper } from "../../domain/records/paper.js";
import type { Protocol } from "../../domain/screening/protocol.js";
import { describeDecision, outcomeAt, type ScreeningState } from "../../domain/screening/stages.js";
import { CHOICES, isSameVoter, toVoterKey, type Vote } from "../../domain/screening/votes.js";
import { formatTags } from "../../domain/studies/tags.js";
import type { Conflict, SheetFormat } from "./ports.js";

/** The paper fields that the columns read. */
export const SHEET_FIELDS = [
  "source_id",
  "title",
  "year",
  "authors",
  "venue",
  "doi",
  "pmid",
  "keywords",
  "cited_by_count",
  "references_count",
  "is_seed",
  "abstract",
  "is_retracted",
] as const;

/** A paper that a sheet is to hold. */
export type SheetItem = { state: ScreeningState; stage: Stage; conflict?: Conflict };

/** The data for one row of the sheet. */
export type SheetEntry = SheetItem & {
  paper: Pick<Paper, "id" | (typeof SHEET_FIELDS)[number]>;
  score: number | null;
  why: string | null;
  cluster?: number;
  tags: string[];
  extracted: Record<string, string | number>;
  /** Read only for the later stages. */
  url?: string | null;
  pdf_url?: string | null;
};

/** What decides which columns a sheet has. */
export type SheetOptions = {
  format: SheetFormat;
  protocol: Protocol;
  items: readonly SheetItem[];
  isConflicts: boolean;
  isLaterStage: boolean;
  /** The name given with `--for`. */
  screener: string | undefined;
  /** Undefined for the plain CSV sheet of a workspace without a protocol, which any workspace takes. */
  workspace: string | undefined;
  hasTags: boolean;
};

type Column = Omit<TableColumn, "name"> & {
  getCell(entry: SheetEntry, options: SheetOptions): TableCell;
  isShown?(options: SheetOptions): boolean;
};

/** The decision whose reason and note the sheet shows: the paper's current one, if it was made at the sheet's stage. */
const shownDecision = ({ state, stage, conflict }: SheetEntry): ScreeningState | undefined =>
  !conflict && state.stage === stage && state.status !== "candidate" ? state : undefined;

function formatDecision(entry: SheetEntry, { format, screener }: SheetOptions): string | null {
  if (entry.conflict) return null;
  const outcome = entry.stage === "fulltext" ? shownDecision(entry)?.status : outcomeAt(entry.state, entry.stage);
  if (outcome === "accepted" || outcome === "rejected") return outcome;
  return format === "csv" && screener === undefined ? "undecided" : null;
}

function formatWhy({ paper, state, stage, why }: SheetEntry): string {
  const awaitsFullText = stage === "fulltext" && outcomeAt(state, stage) === "candidate";
  const text = awaitsFullText ? null : (why ?? describeDecision(state));
  return [paper.is_retracted && "RETRACTED", text].filter(Boolean).join("; ");
}

const LINK = { width: 30, isLink: true, isShown: ({ isLaterStage }: SheetOptions): boolean => isLaterStage };

/** The Python bib2graph's columns, in its order and spelling, then ours. A new column goes at the end. */
const COLUMNS: Record<string, Column> = {
  id: { getCell: ({ paper }) => paper.id, width: 22 },
  source_id: { getCell: ({ paper }) => paper.source_id },
  title: { getCell: ({ paper }) => paper.title, width: 34, wrap: true },
  year: { getCell: ({ paper }) => paper.year, width: 7 },
  authors: { getCell: ({ paper }) => paper.authors.join(" | "), width: 30 },
  venue: { getCell: ({ paper }) => paper.venue, width: 26, wrap: true },
  doi: { getCell: ({ paper }) => paper.doi, width: 26 },
  keywords: { getCell: ({ paper }) => paper.keywords.join(" | "), width: 30 },
  cited_by_count: { getCell: ({ paper }) => paper.cited_by_count },
  references_count: { getCell: ({ paper }) => paper.references_count },
  is_seed: { getCell: ({ paper }) => (paper.is_seed ? "True" : "False"), width: 9 },
  openalex_url: { getCell: ({ paper }) => paper.source_id && openAlexUrl(paper.source_id), isLink: true },
  scent_score: { getCell: ({ score }) => score },
  cluster: { getCell: ({ cluster }) => cluster ?? null, width: 9 },
  decision: { getCell: formatDecision, width: 12, isInput: true },
  note: { getCell: (entry) => shownDecision(entry)?.note ?? null, width: 24, wrap: true, isInput: true },
  reason: { getCell: (entry) => shownDecision(entry)?.reason ?? null, width: 20, wrap: true, isInput: true },
  why: { getCell: formatWhy, width: 40, wrap: true },
  revision: { getCell: ({ state }) => state.revision, width: 9 },
  // Without it, `curate apply` would count a later stage's exclusions at screening unless given `--stage`.
  stage: { getCell: ({ stage }) => stage, width: 11, isShown: (sheet) => sheet.isLaterStage || sheet.isConflicts },
  abstract: { getCell: ({ paper }) => paper.abstract, width: 80, wrap: true },
  doi_url: { ...LINK, getCell: ({ paper }) => paper.doi && doiUrl(paper.doi) },
  pdf_url: { ...LINK, getCell: ({ pdf_url }) => pdf_url ?? null },
  url: {
    ...LINK,
    getCell: ({ url, paper }) => url ?? (paper.pmid && `https://pubmed.ncbi.nlm.nih.gov/${paper.pmid}/`),
  },
  tags: {
    getCell: ({ tags }) => formatTags(tags),
    wrap: true,
    isInput: true,
    isShown: ({ workspace, hasTags }) => workspace !== undefined || hasTags,
  },
  conflict: { getCell: ({ conflict }) => conflict?.kind ?? null, width: 10, isShown: (sheet) => sheet.isConflicts },
  screener: { getCell: (_, { screener }) => screener ?? null, isShown: ({ screener }) => screener !== undefined },
  workspace: { getCell: (_, { workspace }) => workspace ?? null, isShown: ({ workspace }) => workspace !== undefined },
};

type NamedColumn = Column & { name: string };

const formatVote = ({ choice, reason, note }: Vote): string =>
  `${choice}${reason ? `: ${reason}` : ""}${note ? `. Note: ${note}` : ""}`;

/** One column for each person who voted in one of the conflicts. */
function listVoteColumns({ items }: SheetOptions): NamedColumn[] {
  const voters = items.flatMap(({ conflict }) => conflict?.votes.map(({ voter }) => voter) ?? []);
  return distinctBy(voters, toVoterKey)
    .sort((a, b) => compareText(toVoterKey(a), toVoterKey(b)))
    .map((name) => ({
      name: `vote: ${name ?? "(no name)"}`,
      width: 20,
      wrap: true,
      getCell: ({ conflict }) =>
        conflict?.votes.filter(({ voter }) => isSameVoter(voter, name)).map(formatVote)[0] ?? null,
    }));
}

const listFieldColumns = ({ fields }: Protocol): NamedColumn[] =>
  Object.entries(fields).map(([name, type]) => ({
    name,
    choices: Array.isArray(type) ? type : undefined,
    wrap: true,
    isInput: true,
    getCell: ({ extracted }) => (Object.hasOwn(extracted, name) ? extracted[name] : null),
  }));

/** In a workbook, what people read and fill in comes first. At the later stages they read the report itself. */
function orderForReading(columns: NamedColumn[], votes: string[], options: SheetOptions): NamedColumn[] {
  const toRead = options.isLaterStage ? ["year", "doi_url", "pdf_url", "url"] : ["abstract"];
  const toFill = ["decision", "reason", "note", ...Object.keys(options.protocol.fields), "tags"];
  const first = ["title", ...toRead, "conflict", ...votes, ...toFill, "why", "year", "authors", "venue", "keywords"];
  const getPosition = ({ name }: NamedColumn): number => (first.includes(name) ? first.indexOf(name) : first.length);
  return columns.toSorted((a, b) => getPosition(a) - getPosition(b));
}

export function listSheetColumns(options: SheetOptions): NamedColumn[] {
  const { protocol, isConflicts, isLaterStage, format } = options;
  const adjusted: Record<string, Partial<Column>> = {
    decision: { choices: CHOICES.filter((choice) => choice !== "maybe" || !isConflicts) },
    reason: { choices: protocol.reasons },
    stage: isConflicts ? {} : { choices: ["retrieval", "fulltext"] },
    abstract: { wrap: !isLaterStage },
  };
  const fixed = Object.entries(COLUMNS)
    .filter(([, column]) => column.isShown?.(options) ?? true)
    .map(([name, column]) => ({ name, ...column, ...adjusted[name] }));
  const votes = listVoteColumns(options);
  const columns = [...fixed, ...listFieldColumns(protocol), ...votes];
  const voteNames = votes.map(({ name }) => name);
  return format === "csv" && !isConflicts ? columns : orderForReading(columns, voteNames, options);
}

export function buildSheetTable(
  entries: AsyncIterable<SheetEntry[]> | SheetEntry[][],
  clusters: Map<string, number>,
  options: SheetOptions,
): StreamedTable {
  const columns = listSheetColumns(options);
  async function* listRows(): AsyncGenerator<TableCell[][]> {
    for await (const batch of entries) {
      for (const entry of batch) entry.cluster = clusters.get(entry.paper.id);
      yield batch.map((entry) => columns.map((column) => column.getCell(entry, options)));
    }
  }
  return { name: options.isConflicts ? "Conflicts" : "Screening", columns, batches: listRows(), frozenColumns: 1 };
}
