import { readCommonColumns } from "./columns.js";
import { splitRow } from "./delimited.js";
import { readAffiliation } from "./fields/address-lists.js";
import { fillFromCitation, parseCitation } from "./fields/citation.js";
import { splitKeywords, splitList, splitOutsideBrackets } from "./fields/lists.js";
import { createEntry, type Entry, type Format } from "./format.js";
import { createLineCounter } from "./line-counter.js";
import type { RawRecord } from "./raw-record.js";
import { type Row, toColumnKey } from "./table.js";
import { defineTableFormat } from "./table-format.js";

const EMTREE = ["drug", "medical"].flatMap((kind) => [`emtree${kind}indextermsmajorfocus`, `emtree${kind}indexterms`]);
const EMBASE_COLUMNS = [...EMTREE, "medlinepmid", "embaseaccessionid", "embaselink", "fullrecordentrydate", "pui"];

// Each address has its authors in front: `(Orlu P.; Dask M.) Fen University, Leeds, United Kingdom.`
const BEFORE_AUTHORS = /[\s,;](?=\([^()]*\p{Ll} \p{Lu}\.)/u;
const QUALIFIERS = / \([^()]*\)/g;

function toRawRecord(row: Pick<Row, "get">): RawRecord {
  const addresses = splitList(row.get("authoraddresses"), BEFORE_AUTHORS).flatMap(splitOutsideBrackets);
  const raw: RawRecord = {
    ...readCommonColumns(row, false),
    title: row.get("title", "originaltitle"),
    abstract: row.get("abstract", "originalabstract"),
    pmid: splitList(row.get("medlinepmid"), /[;,]/)[0],
    articleNumber: /\bArticle Number: ([\w-]+)/.exec(row.get("source") ?? "")?.[1],
    language: row.get("articlelanguage", "languageofarticle"),
    affiliations: addresses.map(readAffiliation),
    indexTerms: EMTREE.flatMap((column) => splitKeywords(row.get(column)?.replace(QUALIFIERS, ""))),
  };
  return fillFromCitation(raw, parseCitation(row.get("source")) ?? { venue: row.get("source") });
}

/** Embase's CSV with "fields by column". */
export const embaseTable = defineTableFormat({
  name: "embase-csv",
  isHeader: (columns) => columns.includes("authornames") && EMBASE_COLUMNS.some((column) => columns.includes(column)),
  toRawRecord,
});

const FIRST_FIELDS = /^"?TITLE"?([,;\t]).*\n"?(?:ORIGINAL TITLE|AUTHOR NAMES|AUTHOR ADDRESSES|SOURCE)"?\1/m;

type Fields = { line: number; size: number; values: Map<string, string> };

function* splitRecords(text: string): Generator<Fields> {
  const first = FIRST_FIELDS.exec(text);
  if (!first) return;
  const lineAt = createLineCounter(text);
  let open: Fields | undefined;
  for (let start = first.index; start < text.length; ) {
    const { cells, end } = splitRow(text, start, first[1]);
    const key = toColumnKey(cells[0] ?? "");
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
  for (const record of splitRecords(text)) {
    yield createEntry(record, () =>
      toRawRecord({ get: (...keys) => keys.map((key) => record.values.get(key)).find(Boolean) }),
    );
  }
}

/** Embase's CSV with "fields by row": a field's name and then its values, with `TITLE` first in each record. */
export const embaseRows: Format = { name: "embase-csv", detect: (head) => head.search(FIRST_FIELDS), read };
