const EXPORT_AS_RIS = "Export the records as RIS or BibTeX from the database or reference manager, and import that.";
const LIST_THE_DOIS = "Add the papers to a reference manager and export RIS, or list their DOIs in a text file.";
const UNPACK = "Unpack it and import the files inside.";

/** A kind of file that cannot be imported: how to recognise it, what to call it, and what the user should do. */
type FileKind = [pattern: RegExp, what: string, advice: string];

/** Matched against a file's first bytes, read as Latin-1. */
const BINARY_KINDS: FileKind[] = [
  [/^PK.*(?:word\/|opendocument\.text)|^\{\\rtf/s, "a word processor's document", LIST_THE_DOIS],
  [/^PK\p{Cc}{2}/u, "a zip archive", UNPACK],
  [/^\xd0\xcf.\xe0/, "a word processor's document", LIST_THE_DOIS],
  [/^%PDF-/, "a PDF", LIST_THE_DOIS],
  [/^SQLite format 3/, "a reference manager's own database", EXPORT_AS_RIS],
  [/^PAR1/, "a Parquet file", "Save it as CSV."],
  [/^(?:BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\(\xb5\/\xfd|.{257}ustar)/s, "an archive", UNPACK],
];

/** A zip with the name of a part that only a workbook has, or Microsoft's older container with no Word document. */
const WORKBOOK =
  /^PK.*(?:xl\/(?:work|_rels|styles|theme|shared)|opendocument\.spreadsheet)|^\xd0\xcf.\xe0(?!.*W.o.r.d.D.o.c.u.m.e.n.t)/s;

export const isContainer = (head: Buffer): boolean => ["PK", "\xd0\xcf"].includes(head.toString("latin1", 0, 2));

/** Whether these bytes, or their start, are an xlsx, xls or ods file. */
export const isWorkbook = (bytes: Buffer): boolean => isContainer(bytes) && WORKBOOK.test(bytes.toString("latin1"));

export const isTableInMarkup = (head: string): boolean =>
  /^\s*<[?!a-z]/i.test(head) && /<(?:ss:)?table[\s>]/i.test(head);

/** Declared entities are never expanded, because a few lines of them can stand for gigabytes. Text would be missing. */
export const describeEntities = (head: string): string | undefined =>
  /^\s*</.test(head) && head.includes("<!ENTITY")
    ? "declares XML entities of its own, which bib2graph does not expand. Export the records again from their database."
    : undefined;

const TEXT_KINDS: FileKind[] = [
  [/^\s*<(?:!doctype html|html)/i, "a web page (HTML)", `The download may have failed. ${EXPORT_AS_RIS}`],
  [/^\s*<[?!a-z][\w:-]*[\s>]/i, "XML of another kind than EndNote's, PubMed's or ICTRP's", EXPORT_AS_RIS],
  [/^\s*(?:\d{5,9}\n){1,5}(?:\d{5,9}|$)/, "a list of bare numbers", 'If they are PMIDs, add a first line "pmid".'],
];

function describeKind(kinds: FileKind[], head: string): string | undefined {
  const [, what, advice] = kinds.find(([pattern]) => pattern.test(head)) ?? [];
  return what && `is ${what}, which bib2graph does not read. ${advice}`;
}

/** If `head` is the start of a known kind of binary file, says which and what to do, worded to follow the file's name. */
export const describeBinaryFile = (head: Buffer): string | undefined =>
  describeKind(BINARY_KINDS, head.toString("latin1"));

/** Recognises any other binary file by its control characters. It takes decoded text, because UTF-16 has zero bytes. */
export function describeNonText(text: string): string | undefined {
  const sample = [...text.slice(0, 4096)];
  const controls = sample.filter((character) => character < "\t").length;
  return controls > 2 + sample.length / 100 ? `is not a text file. ${EXPORT_AS_RIS}` : undefined;
}

/**
 * If `head` is the start of a text format that cannot be imported, says which and what to do, worded to follow the
 * file's name.
 */
export const describeUnsupportedText = (head: string): string | undefined => describeKind(TEXT_KINDS, head);

export const UNKNOWN_FORMAT =
  "is in no format that bib2graph knows. It reads RIS, BibTeX, MEDLINE, EndNote, RefWorks, CSL-JSON, the exports of " +
  "Web of Science, Scopus, PubMed, Embase, Ovid, ProQuest, Dimensions, Lens, OpenAlex and trial registers, " +
  "tables and workbooks with a title or doi header, and lists of DOIs.";
