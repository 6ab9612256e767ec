import { bibtex } from "./bibtex.js";
import { dimensionsTable } from "./dimensions.js";
import { doiList } from "./doi-list.js";
import { embaseRows, embaseTable } from "./embase.js";
import { endNote } from "./endnote.js";
import { endNoteXml } from "./endnote-xml.js";
import type { Format } from "./format.js";
import { JSON_FORMATS, JSON_LINES_FORMATS } from "./json.js";
import { lensTable } from "./lens.js";
import { medline } from "./medline.js";
import { openAlexTable } from "./openalex-csv.js";
import { ovid, ovidTable } from "./ovid.js";
import { plainTable, sparseTable } from "./plain-table.js";
import { proQuestTable } from "./proquest.js";
import { oldPubmedTable } from "./pubmed-csv.js";
import { pubmedXml } from "./pubmed-xml.js";
import { refWorks, refWorksTable } from "./refworks.js";
import { clinicalTrialsTable, ictrpTable, ictrpXml } from "./registers.js";
import { ris } from "./ris.js";
import { scopusTable } from "./scopus.js";
import { scopusText } from "./scopus-text.js";
import { wosPlainText, wosTable } from "./wos.js";

/** If two formats are detected at the same offset, the one listed first wins. */
const FORMATS: Format[] = [
  ...JSON_LINES_FORMATS,
  ...JSON_FORMATS,
  wosPlainText,
  medline,
  ovid,
  ris,
  endNote,
  refWorks,
  scopusText,
  bibtex,
  ovidTable,
  wosTable,
  scopusTable,
  dimensionsTable,
  lensTable,
  openAlexTable,
  embaseRows,
  embaseTable,
  proQuestTable,
  refWorksTable,
  oldPubmedTable,
  clinicalTrialsTable,
  ictrpTable,
  plainTable,
];

/** Other files can resemble these formats, so they are tried, in order, only if none of `FORMATS` is detected. */
const WEAKLY_DETECTED_FORMATS: Format[] = [sparseTable, doiList];

const XML_FORMATS: Format[] = [pubmedXml, endNoteXml, ictrpXml];

export const detectXmlFormat = (head: string): Format | undefined =>
  /^\s*</.test(head) ? XML_FORMATS.find((format) => format.detect(head) >= 0) : undefined;

/**
 * Detects a file's format from its start. The earliest match wins, because an abstract can quote a line of another
 * format.
 */
export function detectFormat(head: string): Format | undefined {
  let earliest = detectXmlFormat(head);
  if (earliest) return earliest;
  let before = head;
  for (const format of FORMATS) {
    const at = format.detect(before);
    if (at >= 0) [earliest, before] = [format, before.slice(0, at)];
  }
  return earliest ?? WEAKLY_DETECTED_FORMATS.find((format) => format.detect(head) >= 0);
}
