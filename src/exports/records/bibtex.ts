import { type Author, getKeywords } from "../../domain/records/record.js";
import { joinInChunks } from "../common/text-lines.js";
import { recordUrl } from "../common/urls.js";
import { chooseEntryType, formatNote, listPageBounds, splitAuthorName, toOneLine } from "./fields.js";
import type { KeyedPaper } from "./keys.js";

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

/**
 * Escapes text for LaTeX. Letters of any script stay as they are, in UTF-8. Pairs that TeX would turn into a ligature,
 * such as `--`, are separated by `{}`.
 */
const escapeTex = (text: string): string =>
  toOneLine(text)
    .replace(/[\\{}~^`<>&%$#_]/g, (sign) => (sign in COMMANDS ? `\\${COMMANDS[sign]}{}` : `\\${sign}`))
    .replace(/([-',])(?=\1)/g, "$1{}");

/**
 * Escapes a title, and puts braces around words such as `DNA` and `pH` and those that the source protected, so that a citation style keeps their capitals.
 */
const formatTitle = (title: string, protectedWords: string[] = []): string =>
  title
    .split(/([\p{L}\p{N}]+)/u)
    .map((piece, index) =>
      index % 2 === 1 && (/.\p{Lu}/u.test(piece) || protectedWords.includes(piece))
        ? `{${piece}}`
        : piece.replace(/\S+/g, escapeTex),
    )
    .join("");

function formatAuthor(author: Author): string {
  const { family, suffix, given } = splitAuthorName(author);
  // A person with a single name gets no braces, which would mark the name as an organisation's.
  if (!author.group && /^(?!and$)[\p{L}\p{M}]+$/iu.test(author.name)) return author.name;
  if (given === "") return `{${escapeTex(author.name)}}`;
  const protectPart = (part: string): string =>
    /,|(^|\s)and(\s|$)/i.test(part) ? `{${escapeTex(part)}}` : escapeTex(part);
  return [family, suffix, given].flatMap((part) => (part ? protectPart(part) : [])).join(", ");
}

/** DOIs and URLs are read verbatim, so only the characters that could end the field are percent-encoded. */
const escapeVerbatim = (text: string): string => text.replace(/[{}\\]/g, encodeURIComponent);

function formatEntry({ key, record }: KeyedPaper): string {
  const type = chooseEntryType(record);
  const text = (value: string | undefined): string | undefined => value && escapeTex(value);
  const fields = {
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
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}}` : []));
  return `@${type.bibtex}{${key},\n${lines.join(",\n")}\n}\n\n`;
}

export const writeBibtex = (papers: KeyedPaper[]): Iterable<string> => joinInChunks(papers, formatEntry);
