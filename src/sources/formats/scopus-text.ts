import { toPlainText } from "../../domain/common/markup.js";
import { createEntry, type Entry, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { readScopusRow } from "./scopus.js";
import { toColumnKey } from "./table.js";

const LABELS = [
  "AUTHOR FULL NAMES|DOI|AFFILIATIONS|ABSTRACT|AUTHOR KEYWORDS|INDEX KEYWORDS|REFERENCES|CORRESPONDENCE ADDRESS|EDITORS",
  "PUBLISHER|SPONSORS|CONFERENCE [A-Z]{4,8}|ISSN|ISBN|CODEN|PUBMED ID|LANGUAGE OF ORIGINAL DOCUMENT|DOCUMENT TYPE|SOURCE",
  "ABBREVIATED SOURCE TITLE|PUBLICATION STAGE|OPEN ACCESS|FUNDING DETAILS|FUNDING TEXT ?\\d{0,3}|CHEMICALS/CAS|TRADENAMES",
  "MANUFACTURERS|MOLECULAR SEQUENCE NUMBERS|EID",
];
const LABEL = new RegExp(`^(${LABELS.join("|")}): ?`);
const FILE_HEADER = /^Scopus[ \t]*\nEXPORT\sDATE:.*/gm;
const AUTHOR_IDS = /^\d{6,}(?:; ?\d{6,})*;?$/;
const SOURCE_LINE = /^\((\d{4})\)(?: |$)/;
/** What follows the source's title, from the end of the line backwards. */
const SOURCE_PARTS: [column: string, pattern: RegExp][] = [
  ["citedby", /[,.] Cited (\d+) times?$/],
  ["pagecount", /, (\d+) p$/],
  ["pages", /, pp?\. ?([^,]{1,40})$/],
  ["artno", /, art\. no\. ([^,]{1,40})$/],
  ["issue", /(?<=\d[^ ,]{0,8}|,) \(([^()]{1,40})\)$/],
  ["volume", /, ((?:Part )?[A-Z]{0,2}\d[^,]{0,30})$/],
];
const MAX_SOURCE_LINE_LENGTH = 2000;

/** A record's lines before its first label, and its labelled values under the keys of Scopus's CSV columns. */
type Fields = { line: number; size: number; head: string[]; values: Map<string, string[]> };

/** Splits `(2024) Fen Review, 29 (2), art. no. 5, pp. 121 - 137, Cited 3 times.` */
function parseSourceLine(line: string): [column: string, value: string][] {
  const found: [string, string][] = [["year", line.slice(1, 5)]];
  const trimEnd = (text: string): string => text.replace(/[,. ]{1,4}$/, "");
  let rest = trimEnd(line.slice("(2024) ".length, MAX_SOURCE_LINE_LENGTH));
  for (const [column, pattern] of SOURCE_PARTS) {
    const match = pattern.exec(rest);
    if (!match) continue;
    found.push([column, match[1]]);
    rest = trimEnd(rest.slice(0, match.index));
  }
  return [...found, ["sourcetitle", rest]];
}

/** The first lines have no labels: the authors, their ids, the title, the source and a link. Any may be left out. */
function readHead(head: string[], hasFullNames: boolean): [column: string, value: string | undefined][] {
  const source = head.findLast((line) => SOURCE_LINE.test(line));
  const link = head.find((line) => line.startsWith("http"));
  const ids = head.find((line) => AUTHOR_IDS.test(line));
  const lines = head.filter((line) => line !== source && line !== link && line !== ids);
  const hasAuthors = lines.length > 1 || hasFullNames;
  return [
    ["authors", hasAuthors ? lines[0] : undefined],
    ["title", lines.slice(hasAuthors ? 1 : 0).join(" ")],
    ["authorsid", ids],
    ["link", link],
    ...(source ? parseSourceLine(source) : []),
  ];
}

function toRawRecord({ head, values }: Fields): RawRecord {
  const cells = new Map(readHead(head, values.has("authorfullnames")));
  // Older exports end an affiliation with the line alone.
  for (const [key, lines] of values) cells.set(key, lines.join(key === "affiliations" ? "; " : " "));
  return readScopusRow({ get: (...keys) => keys.map((key) => cells.get(key)).find(Boolean) }, false);
}

/** A record starts with a line that has no label and follows an empty line or `SOURCE:`, its last field. */
function* splitRecords(text: string): Generator<Fields> {
  let open: Fields | undefined;
  let value: string[] | undefined;
  for (const [at, written] of text.replace(FILE_HEADER, "\n").split("\n").entries()) {
    const line = toPlainText(written) ?? "";
    const label = LABEL.exec(line);
    if (line === "") value = undefined;
    else if (open && label) {
      value = [line.slice(label[0].length)];
      open.values.set(toColumnKey(label[1]), value);
      if (label[1] === "SOURCE") value = undefined;
      else if (label[1] === "DOI" || label[1] === "AUTHOR FULL NAMES") value = open.head;
    } else if (value) value.push(line);
    else {
      if (open) yield open;
      open = { line: at + 1, size: 0, head: [line], values: new Map() };
      value = open.head;
    }
    if (open) open.size += line.length;
  }
  if (open) yield open;
}

function* read(text: string): Generator<Entry> {
  for (const record of splitRecords(text)) {
    // One line of text by itself is a note, or the rest of a value with an empty line in it.
    if (record.head.length > 1 || (record.head.length === 1 && record.values.has("doi")))
      yield createEntry(record, () => toRawRecord(record));
    else yield { line: record.line, fault: "it has no line with a title and none with a year and source" };
  }
}

/** Scopus's BibTeX begins with the same two lines, so a record's line with its year and source must follow. */
function detect(head: string): number {
  const header = /^\(\d{4}\)\s/m.test(head) ? head.search(FILE_HEADER) : -1;
  return header >= 0 ? header : head.search(/^\(\d{4}\) .*\n(?:DOI: .*\n)?https?:\/\/\S*\/inward\/record\.ur/m);
}

/** The plain text export of Scopus. */
export const scopusText: Format = { name: "scopus-text", detect, read };
