import { type Author, keywordsOf } from "../../domain/records/record.js";
import { textLines } from "../common/text-lines.js";
import { recordUrl } from "../common/urls.js";
import { entryTypeOf, nameParts, noteOf, oneLine, pagesOf } from "./fields.js";
import type { KeyedPaper } from "./keys.js";

// BibTeX counts braces even after a backslash, so a lone one must not be written as `\{`.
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

/** Letters of any script stay as they are, in UTF-8. Pairs that TeX would join into one sign are kept apart. */
const tex = (text: string): string =>
  oneLine(text)
    .replace(/[\\{}~^`<>&%$#_]/g, (sign) => (sign in COMMANDS ? `\\${COMMANDS[sign]}{}` : `\\${sign}`))
    .replace(/([-',])(?=\1)/g, "$1{}");

/** Braces keep a style from lowering the capitals of `DNA` and `pH`. */
const titleOf = (title: string): string =>
  title
    .split(/([\p{L}\p{N}]+)/u)
    .map((piece, at) => (at % 2 === 1 && /.\p{Lu}/u.test(piece) ? `{${piece}}` : piece.replace(/\S+/g, tex)))
    .join("");

function nameOf(author: Author): string {
  const { family, suffix, given } = nameParts(author);
  // Braces would make a body of a person who has one name.
  if (!author.group && /^(?!and$)[\p{L}\p{M}]+$/iu.test(author.name)) return author.name;
  if (given === "") return `{${tex(author.name)}}`;
  const whole = (part: string): string => (/,|(^|\s)and(\s|$)/i.test(part) ? `{${tex(part)}}` : tex(part));
  return [family, suffix, given].flatMap((part) => (part ? whole(part) : [])).join(", ");
}

/** Addresses are read verbatim, so only what would end the field is encoded. */
const verbatim = (text: string): string => text.replace(/[{}\\]/g, encodeURIComponent);

function entryOf({ key, record }: KeyedPaper): string {
  const type = entryTypeOf(record);
  const text = (value: string | undefined): string | undefined => value && tex(value);
  const fields = {
    author: record.authors.map(nameOf).join(" and "),
    title: record.title && titleOf(oneLine(record.title)),
    [type.venue]: text(record.venue),
    year: record.year,
    volume: text(record.volume),
    number: text(record.issue),
    pages: pagesOf(record).map(tex).join("--"),
    publisher: text(record.publisher),
    doi: record.doi && verbatim(record.doi),
    pmid: record.pmid,
    url: recordUrl(record),
    language: record.language,
    keywords: keywordsOf(record).map(tex).join("; "),
    abstract: text(record.abstract),
    note: noteOf(record),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}}` : []));
  return `@${type.bibtex}{${key},\n${lines.join(",\n")}\n}\n\n`;
}

export const writeBibtex = (papers: KeyedPaper[]): Iterable<string> => textLines(papers, entryOf);
