const SAVE_AS_CSV = 'Save the sheet as "CSV UTF-8" and import that.';
const EXPORT_AS_RIS = "Export the records as RIS or BibTeX from the database or reference manager, and import that.";
const LIST_THE_DOIS = "Add the papers to a reference manager and export RIS, or list their DOIs in a text file.";
const UNPACK = "Unpack it and import the files inside.";

/** A kind of file that cannot be imported: how to recognise it, what to call it, and what the user should do. */
type FileKind = [pattern: RegExp, what: string, advice: string];

/** Matched against a file's first bytes, read as Latin-1. */
const BINARY_KINDS: FileKind[] = [
  [/^PK.*(?:xl\/(?:work|_rels|styles|theme|shared))/s, "an Excel workbook (xlsx)", SAVE_AS_CSV],
  [/^PK.*opendocument\.spreadsheet/s, "an OpenDocument spreadsheet (ods)", SAVE_AS_CSV],
  [/^PK.*(?:word\/|opendocument\.text)|^\{\\rtf/s, "a word processor's document", LIST_THE_DOIS],
  [/^PK\p{Cc}{2}/u, "a zip archive or an Office file (xlsx, docx)", `Unpack an archive; save a sheet as "CSV UTF-8".`],
  [/^\xd0\xcf.\xe0/, "an Excel or Word file (xls, doc)", SAVE_AS_CSV],
  [/^%PDF-/, "a PDF", LIST_THE_DOIS],
  [/^SQLite format 3/, "a reference manager's own database", EXPORT_AS_RIS],
  [/^PAR1/, "a Parquet file", "Read a corpus.parquet with b2g snapshot restore --from-corpus, or save it as CSV."],
  [/^(?:BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\(\xb5\/\xfd|.{257}ustar)/s, "an archive", UNPACK],
];

/** The first bytes of a zip or of Microsoft's older container, and then the name of a part that only a workbook has. */
const WORKBOOK = /^PK.*(?:xl\/(?:work|_rels|styles|theme|shared)|opendocument\.spreadsheet)|^\xd0\xcf.\xe0/s;

/** Whether `head` is the start of an xlsx, xls or ods file. A Word file from before 2007 starts like an xls. */
export const isWorkbook = (head: Buffer): boolean => WORKBOOK.test(head.toString("latin1"));

const TEXT_KINDS: FileKind[] = [
  [
    /^\s*<.*<records>\s*<record>/s,
    "EndNote XML",
    'In EndNote, export as a text file in the style "RefMan (RIS) Export".',
  ],
  [/^\s*<.*urn:schemas-microsoft-com:office:(?:spreadsheet|excel)/s, "an Excel workbook", SAVE_AS_CSV],
  [/^\s*<(?:!doctype html|html)/i, "a web page (HTML)", `The download may have failed. ${EXPORT_AS_RIS}`],
  [/^\s*<[?!a-z][\w:-]*[\s>]/i, "XML", EXPORT_AS_RIS],
  [/^\s*(?:\d{5,9}\n){1,5}(?:\d{5,9}|$)/, "a list of bare numbers", 'If they are PMIDs, add a first line "pmid".'],
  [/^\s*RT [A-Z][a-z]+.*\n[A-Z][A-Z\d] /, "in RefWorks' tagged format", EXPORT_AS_RIS],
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
  "is in no format that bib2graph knows. It reads RIS, BibTeX, MEDLINE, EndNote tagged, CSL-JSON, the exports of " +
  "Web of Science, Scopus, Embase, Ovid, Dimensions, Lens and OpenAlex, tables with a title or doi header, and lists of DOIs.";
