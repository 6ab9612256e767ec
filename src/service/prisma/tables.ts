// The tables of a review's manuscript: the included reports, the full-text exclusions and the searches.

import { distinct } from "../../domain/common/collections.js";
import type { Table, TableCell } from "../../domain/common/table.js";
import { compareText } from "../../domain/common/text.js";
import { groupSearches, type SearchGroup } from "../../domain/prisma/search-groups.js";
import { doiUrl } from "../../domain/records/identifiers.js";
import type { Paper } from "../../domain/records/paper.js";
import { arrangeByKey } from "../../domain/records/paper.js";
import type { ScreeningState } from "../../domain/screening/stages.js";
import { formatTags } from "../../domain/studies/tags.js";
import { type ReviewFields, readReviewFields } from "../papers/review-fields.js";
import type { LibraryReader } from "../ports.js";
import { listIncludedStudies } from "../studies/list-studies.js";
import type { SearchReport } from "./ports.js";

const LISTED = ["authors", "year", "title", "venue", "type", "doi", "pmid"] as const;

type Row = Pick<Paper, "key" | "id" | (typeof LISTED)[number]> & ReviewFields & { decision: ScreeningState };

/** Reads all that the tables show of these reports, in the order of `keys`. */
async function readRows(library: LibraryReader, keys: readonly number[]): Promise<Row[]> {
  const papers = arrangeByKey(await library.papers.list(LISTED, { keys }), keys);
  const entered = await readReviewFields(library, keys);
  const getState = await library.screening.states(keys);
  return papers.map((paper, at) => ({ ...paper, ...entered[at], decision: getState(paper.key) }));
}

type Columns<Item> = Record<string, (item: Item) => TableCell>;

/** The widths of the columns that hold long text. */
const WIDTHS = new Map(
  Object.entries({
    study: 22,
    id: 22,
    authors: 32,
    title: 50,
    venue: 30,
    doi: 28,
    reason: 26,
    note: 30,
    strategy: 70,
    executed_query: 40,
    files: 30,
  }),
);

const toTable = <Item>(name: string, columns: Columns<Item>, items: readonly Item[]): Table => ({
  name,
  columns: Object.keys(columns).map((column) => ({
    name: column,
    width: WIDTHS.get(column),
    wrap: column !== "url",
    isLink: column === "url",
  })),
  rows: items.map((item) => Object.values(columns).map((getCell) => getCell(item))),
});

/** A protocol's field cannot have one of these names, so it can stand beside them. */
const REPORT_COLUMNS: Columns<Row> = {
  study: ({ study }) => study,
  id: ({ id }) => id,
  authors: ({ authors }) => authors.join("; "),
  year: ({ year }) => year,
  title: ({ title }) => title,
  venue: ({ venue }) => venue,
  type: ({ type }) => type,
  doi: ({ doi }) => doi,
  pmid: ({ pmid }) => pmid,
  url: ({ doi, url }) => (doi ? doiUrl(doi) : url),
  tags: ({ tags }) => formatTags(tags),
};

/** One row for each report, by study. Values in a field that the protocol no longer has get a column too. */
export async function readIncludedTable(library: LibraryReader): Promise<Table> {
  const reports = (await listIncludedStudies(library)).flatMap(({ name, reports }) =>
    reports.map(({ key }) => ({ key, name })),
  );
  const rows = (
    await readRows(
      library,
      reports.map(({ key }) => key),
    )
  ).map((row, at) => ({ ...row, study: reports[at].name }));
  const declared = Object.keys((await library.screening.protocol())?.protocol.fields ?? {});
  const fields = distinct([...declared, ...rows.flatMap(({ extracted }) => Object.keys(extracted)).sort()]);
  const getValue = (field: string) => (row: Row) => (Object.hasOwn(row.extracted, field) ? row.extracted[field] : null);
  return toTable(
    "included",
    { ...REPORT_COLUMNS, ...Object.fromEntries(fields.map((field) => [field, getValue(field)])) },
    rows,
  );
}

export async function readExcludedTable(library: LibraryReader): Promise<Table> {
  const rejected = await library.papers.list(["stage"], { status: "rejected" });
  const rows = await readRows(
    library,
    rejected.flatMap(({ key, stage }) => (stage === "fulltext" ? key : [])),
  );
  const getSortKey = ({ authors, year }: Row): string => `${authors[0] ?? ""} ${year ?? ""}`.toLowerCase();
  const columns: Columns<Row> = {
    ...REPORT_COLUMNS,
    reason: ({ decision }) => decision.reason,
    note: ({ decision }) => decision.note,
    decided_by: ({ decision }) => decision.actor,
  };
  return toTable(
    "excluded",
    columns,
    rows.sort((a, b) => compareText(getSortKey(a), getSortKey(b))),
  );
}

const SEARCH_COLUMNS: Columns<SearchGroup> = {
  group: ({ group }) => group,
  kind: ({ kind }) => kind,
  source: ({ source }) => source,
  platform: ({ platform }) => platform,
  date: ({ dates }) => dates.join("; "),
  counted_as: ({ counted_as }) => counted_as,
  strategy: ({ kind, strategy, members }) => (kind === "file" ? strategy : members[0].query),
  executed_query: ({ members }) => members[0].executed_query,
  reported_hits: ({ reported_hits }) => reported_hits,
  hits: ({ hits }) => hits,
  records: ({ records }) => records,
  cap: ({ members }) => members[0].cap,
  files: ({ kind, members }) => (kind === "file" ? members.map(({ query }) => query).join("; ") : null),
};

export const buildSearchTable = (searches: readonly SearchReport[]): Table =>
  toTable("searches", SEARCH_COLUMNS, groupSearches(searches));
