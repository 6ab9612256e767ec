import { bibtex } from "./bibtex.js";
import { dimensionsTable } from "./dimensions.js";
import { doiList } from "./doi-list.js";
import { embaseRows, embaseTable } from "./embase.js";
import { endNote } from "./endnote.js";
import type { Format } from "./format.js";
import { JSON_FORMATS, JSON_LINES_FORMATS } from "./json.js";
import { lensTable } from "./lens.js";
import { medline } from "./medline.js";
import { openAlexTable } from "./openalex-csv.js";
import { ovid } from "./ovid.js";
import { plainTable, sparseTable } from "./plain-table.js";
import { ris } from "./ris.js";
import { scopusTable } from "./scopus.js";
import { wosPlainText, wosTable } from "./wos.js";

/** Where two formats have their first sign in the same place, the one listed first wins. */
const FORMATS: Format[] = [
  ...JSON_LINES_FORMATS,
  ...JSON_FORMATS,
  wosPlainText,
  medline,
  ovid,
  ris,
  endNote,
  bibtex,
  wosTable,
  scopusTable,
  dimensionsTable,
  lensTable,
  openAlexTable,
  embaseRows,
  embaseTable,
  plainTable,
];

/** These have weak signs, and are tried in turn only if no other format shows. */
const LAST_RESORTS: Format[] = [sparseTable, doiList];

/** The format whose sign comes first: an abstract can quote a line of any other. */
export function detectFormat(head: string): Format | undefined {
  let earliest: Format | undefined;
  let before = head;
  for (const format of FORMATS) {
    const at = format.detect(before);
    if (at >= 0) [earliest, before] = [format, before.slice(0, at)];
  }
  return earliest ?? LAST_RESORTS.find((format) => format.detect(head) >= 0);
}
