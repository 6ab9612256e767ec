import { commonDraft } from "./columns.js";
import { splitRow } from "./delimited.js";
import { namedInstitution } from "./fields/addresses.js";
import { placeIn, withPlace } from "./fields/citation.js";
import { items, keywordList, outerItems } from "./fields/lists.js";
import { type Entry, entryOf, type Format } from "./format.js";
import { lineCounter } from "./line-counter.js";
import type { RawRecord } from "./raw-record.js";
import { columnKey, type Row } from "./table.js";
import { tableFormat } from "./table-format.js";

const EMTREE = ["drug", "medical"].flatMap((kind) => [`emtree${kind}indextermsmajorfocus`, `emtree${kind}indexterms`]);
const OWN_COLUMNS = [...EMTREE, "medlinepmid", "embaseaccessionid", "embaselink", "fullrecordentrydate", "pui"];

// Each address has its authors in front: `(Orlu P.; Dask M.) Fen University, Leeds, United Kingdom.`
const BEFORE_AUTHORS = /[\s,;](?=\([^()]*\p{Ll} \p{Lu}\.)/u;
const QUALIFIERS = / \([^()]*\)/g;

function draftOf(row: Pick<Row, "get">): RawRecord {
  const addresses = items(row.get("authoraddresses"), BEFORE_AUTHORS).flatMap(outerItems);
  const draft: RawRecord = {
    ...commonDraft(row, false),
    pmid: items(row.get("medlinepmid"), /[;,]/)[0],
    language: row.get("articlelanguage", "languageofarticle"),
    institutions: addresses.flatMap((address) => namedInstitution(address.replace(/,$/, ""))),
    indexTerms: EMTREE.flatMap((column) => keywordList(row.get(column)?.replace(QUALIFIERS, ""))),
  };
  return withPlace(draft, placeIn(row.get("source")) ?? { venue: row.get("source") });
}

/** Embase's CSV with "fields by column". */
export const embaseTable = tableFormat({
  name: "embase-csv",
  isHeader: (columns) => columns.includes("authornames") && OWN_COLUMNS.some((column) => columns.includes(column)),
  draft: draftOf,
});

const FIRST_FIELDS = /^"?TITLE"?([,;\t]).*\n"?(?:ORIGINAL TITLE|AUTHOR NAMES|AUTHOR ADDRESSES|SOURCE)"?\1/m;

type Fields = { line: number; size: number; values: Map<string, string> };

function* recordsIn(text: string): Generator<Fields> {
  const first = FIRST_FIELDS.exec(text);
  if (!first) return;
  const lineAt = lineCounter(text);
  let open: Fields | undefined;
  for (let start = first.index; start < text.length; ) {
    const { cells, end } = splitRow(text, start, first[1]);
    const key = columnKey(cells[0] ?? "");
    if (key === "title" || open === undefined) {
      if (open) yield open;
      open = { line: lineAt(start), size: 0, values: new Map() };
    }
    const value = cells.slice(1).filter((cell) => cell.trim());
    if (value.length > 0) open.values.set(key, value.join("; ").trim());
    open.size += end - start;
    start = end;
  }
  if (open) yield open;
}

function* read(text: string): Generator<Entry> {
  for (const record of recordsIn(text)) {
    yield entryOf(record, () => draftOf({ get: (...keys) => keys.map((key) => record.values.get(key)).find(Boolean) }));
  }
}

/** Embase's CSV with "fields by row": a field's name and then its values, with `TITLE` first in each record. */
export const embaseRows: Format = { name: "embase-csv", detect: (head) => head.search(FIRST_FIELDS), read };
