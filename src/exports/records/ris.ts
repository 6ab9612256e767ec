import { type Author, keywordsOf } from "../../domain/records/record.js";
import { textLines } from "../common/text-lines.js";
import { recordUrl } from "../common/urls.js";
import { entryTypeOf, nameParts, noteOf, oneLine } from "./fields.js";
import type { KeyedPaper } from "./keys.js";

/** A closing comma is how reference managers mark a name that has no parts. */
function nameOf(author: Author): string {
  const { family, given, suffix } = nameParts(author);
  return author.group ? `${family},` : [family, given, suffix].filter(Boolean).join(", ");
}

function entryOf({ key, record }: KeyedPaper): string {
  const tags = {
    TY: entryTypeOf(record).ris,
    ID: key,
    TI: record.title,
    AU: record.authors.map(nameOf),
    PY: record.year,
    DA: record.date?.replaceAll("-", "/"),
    T2: record.venue,
    VL: record.volume,
    IS: record.issue,
    SP: record.firstPage,
    EP: record.lastPage,
    PB: record.publisher,
    DO: record.doi,
    AN: record.pmid && `PMID:${record.pmid}`,
    UR: recordUrl(record),
    LA: record.language,
    KW: keywordsOf(record),
    AB: record.abstract,
    N1: noteOf(record),
  };
  const lines = Object.entries(tags).flatMap(([tag, values]) =>
    [values ?? []].flat().map((value) => `${tag}  - ${oneLine(String(value))}\r\n`),
  );
  return `${lines.join("")}ER  - \r\n\r\n`;
}

export const writeRis = (papers: KeyedPaper[]): Iterable<string> => textLines(papers, entryOf);
