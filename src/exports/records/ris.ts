import { type Author, getKeywords } from "../../domain/records/record.js";
import type { KeyedPaper } from "../../service/export/ports.js";
import { recordUrl } from "../common/urls.js";
import { chooseEntryType, formatNote, splitAuthorName, toOneLine } from "./fields.js";
import type { RecordLayout } from "./layout.js";

/** Formats an author. Reference managers read a trailing comma as marking an organisation's name, not to be split. */
function formatAuthor(author: Author): string {
  const { family, given, suffix } = splitAuthorName(author);
  return author.group ? `${family},` : [family, given, suffix].filter(Boolean).join(", ");
}

const formatLine = (tag: string, value: string | number): string => `${tag}  - ${toOneLine(String(value))}\r\n`;

function formatEntry({ key, record }: KeyedPaper): string {
  const tags: Record<string, string | number | string[] | undefined> = {
    TY: chooseEntryType(record).ris,
    ID: key,
    TI: record.title,
    AU: record.authors.map(formatAuthor),
    // Reference managers read `A2` in a whole book as the editor of its series.
    [record.type === "book" ? "ED" : "A2"]: record.editors?.map(formatAuthor),
    AD: record.addresses,
    PY: record.year,
    DA: record.date?.replaceAll("-", "/"),
    T2: record.venue,
    VL: record.volume,
    IS: record.issue,
    SE: record.chapter,
    SP: record.firstPage,
    EP: record.lastPage,
    PB: record.publisher,
    SN: record.issn,
    DO: record.doi,
    AN: record.pmid && `PMID:${record.pmid}`,
    UR: [recordUrl(record), record.url].filter((url) => url !== undefined),
    L1: record.pdfUrl,
    C4: record.registryNumbers?.join("; "),
    LA: record.language,
    KW: getKeywords(record),
    AB: record.abstract,
    N1: formatNote(record),
  };
  let text = "";
  for (const tag in tags) {
    const values = tags[tag];
    if (Array.isArray(values)) for (const value of values) text += formatLine(tag, value);
    else if (values !== undefined) text += formatLine(tag, values);
  }
  return `${text}ER  - \r\n\r\n`;
}

export const RIS: RecordLayout = { format: formatEntry };
