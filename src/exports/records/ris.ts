import { type Author, getKeywords } from "../../domain/records/record.js";
import { joinInChunks } from "../common/text-lines.js";
import { recordUrl } from "../common/urls.js";
import { chooseEntryType, formatNote, splitAuthorName, toOneLine } from "./fields.js";
import type { KeyedPaper } from "./keys.js";

/** Formats an author. Reference managers read a trailing comma as marking an organisation's name, not to be split. */
function formatAuthor(author: Author): string {
  const { family, given, suffix } = splitAuthorName(author);
  return author.group ? `${family},` : [family, given, suffix].filter(Boolean).join(", ");
}

function formatEntry({ key, record }: KeyedPaper): string {
  const tags = {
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
  const lines = Object.entries(tags).flatMap(([tag, values]) =>
    [values ?? []].flat().map((value) => `${tag}  - ${toOneLine(String(value))}\r\n`),
  );
  return `${lines.join("")}ER  - \r\n\r\n`;
}

export const writeRis = (papers: KeyedPaper[]): Iterable<string> => joinInChunks(papers, formatEntry);
