import { type Author, getKeywords } from "../../domain/records/record.js";
import type { KeyedPaper } from "../../service/export/ports.js";
import { recordUrl } from "../common/urls.js";
import { chooseEntryType, formatNote, listPageBounds, splitAuthorName, toOneLine } from "./fields.js";
import type { RecordLayout } from "./layout.js";

// Characters that are written as LaTeX commands. Braces are among them because BibTeX counts braces even after a
// backslash, so an unpaired `\{` would break the entry.
const COMMANDS: Record<string, string> = {
  "\\": "textbackslash",
  "{": "textbraceleft",
  "}": "textbraceright",
  "~": "textasciitilde",
  "^": "textasciicircum",
  "`": "textasciigrave",
  "<": "textless",
  ">": "textgreater",
};

/** Most text needs no escaping, and one test finds that out faster than the replacements do. */
const NEEDS_ESCAPING = /[\\{}~^`<>&%$#_]|--|''|,,/;

/**
 * Escapes text for LaTeX. Letters of any script stay as they are, in UTF-8. Pairs that TeX would turn into a ligature,
 * such as `--`, are separated by `{}`.
 */
function escapeTex(text: string): string {
  const line = toOneLine(text);
  if (!NEEDS_ESCAPING.test(line)) return line;
  return line
    .replace(/[\\{}~^`<>&%$#_]/g, (sign) => (sign in COMMANDS ? `\\${COMMANDS[sign]}{}` : `\\${sign}`))
    .replace(/([-',])(?=\1)/g, "$1{}");
}

/**
 * Escapes a title, and puts braces around words such as `DNA` and `pH` and those that the source protected, so that a citation style keeps their capitals.
 */
function formatTitle(title: string, protectedWords: string[] = []): string {
  if (protectedWords.length === 0 && !/[\p{L}\p{N}]\p{Lu}/u.test(title)) return escapeTex(title);
  return title.replace(/([\p{L}\p{N}]+)|[^\s\p{L}\p{N}]+/gu, (piece, word?: string) => {
    if (word === undefined) return escapeTex(piece);
    return /.\p{Lu}/u.test(word) || protectedWords.includes(word) ? `{${word}}` : word;
  });
}

function formatAuthor(author: Author): string {
  const { family, suffix, given } = splitAuthorName(author);
  // A person with a single name gets no braces, which would mark the name as an organisation's.
  if (!author.group && /^(?!and$)[\p{L}\p{M}]+$/iu.test(author.name)) return author.name;
  if (given === "") return `{${escapeTex(author.name)}}`;
  const protectPart = (part: string): string =>
    /,|(^|\s)and(\s|$)/i.test(part) ? `{${escapeTex(part)}}` : escapeTex(part);
  return `${family && `${protectPart(family)}, `}${suffix ? `${protectPart(suffix)}, ` : ""}${protectPart(given)}`;
}

/** DOIs and URLs are read verbatim, so only the characters that could end the field are percent-encoded. */
const escapeVerbatim = (text: string): string => text.replace(/[{}\\]/g, encodeURIComponent);

function formatEntry({ key, record }: KeyedPaper): string {
  const type = chooseEntryType(record);
  const text = (value: string | undefined): string | undefined => value && escapeTex(value);
  const fields: Record<string, string | number | undefined> = {
    author: record.authors.map(formatAuthor).join(" and "),
    editor: record.editors?.map(formatAuthor).join(" and "),
    title: record.title && formatTitle(toOneLine(record.title), record.protectedWords),
    [type.venue]: text(record.venue),
    year: record.year,
    volume: text(record.volume),
    number: text(record.issue),
    chapter: text(record.chapter),
    pages: listPageBounds(record).map(escapeTex).join("--"),
    publisher: text(record.publisher),
    issn: record.issn?.join(", "),
    doi: record.doi && escapeVerbatim(record.doi),
    pmid: record.pmid,
    url: recordUrl(record) ?? (record.url && escapeVerbatim(record.url)),
    pdf: record.pdfUrl && escapeVerbatim(record.pdfUrl),
    language: record.language,
    keywords: getKeywords(record).map(escapeTex).join("; "),
    abstract: text(record.abstract),
    note: formatNote(record),
  };
  let entry = `@${type.bibtex}{${key},`;
  let separator = "";
  for (const name in fields) {
    if (!fields[name]) continue;
    entry += `${separator}\n  ${name} = {${fields[name]}}`;
    separator = ",";
  }
  return `${entry}\n${separator ? "" : "\n"}}\n\n`;
}

export const BIBTEX: RecordLayout = { format: formatEntry };
