import type { Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { readRisRecord } from "./ris.js";
import { TaggedRecord } from "./tagged.js";
import { readXmlEntries, type XmlElement } from "./xml.js";

/** For each RIS tag, the elements that hold the same field. Zotero and Mendeley write this format too. */
const PATHS: Record<string, string[]> = {
  AU: ["contributors/authors/author"],
  A2: ["contributors/secondary-authors/author"],
  TI: ["titles/title"],
  TT: ["titles/translated-title"],
  ST: ["titles/short-title"],
  T2: ["titles/secondary-title", "periodical/full-title", "titles/alt-title", "periodical/abbr-1"],
  AD: ["auth-address"],
  PY: ["dates/year"],
  VL: ["volume"],
  IS: ["number", "issue"],
  SP: ["pages"],
  PB: ["publisher"],
  SN: ["isbn", "issn"],
  DO: ["electronic-resource-num"],
  AN: ["accession-num"],
  AB: ["abstract"],
  KW: ["keywords/keyword"],
  N1: ["notes"],
  M3: ["work-type"],
  LA: ["language"],
  UR: ["urls/related-urls/url", "urls/web-urls/url"],
  L1: ["urls/pdf-urls/url"],
  DB: ["remote-database-name"],
  DP: ["remote-database-provider"],
  ...Object.fromEntries([1, 2, 3, 4, 5, 7].map((number) => [`C${number}`, [`custom${number}`]])),
};

/** EndNote keeps the year apart from the rest of the date, which is `Mar 5` or a whole date. */
function readDate(record: XmlElement): string | undefined {
  const date = record.get("dates/pub-dates/date");
  return date && !/\d{4}/.test(date) ? `${record.get("dates/year") ?? ""} ${date}` : date;
}

/** A library keeps each field as the database delivered it, so the rules for that database's RIS apply. */
function toRawRecord(element: XmlElement): RawRecord {
  const record = new TaggedRecord(0);
  record.add("TY", element.all("ref-type")[0]?.attributes.name ?? "");
  record.add("DA", readDate(element) ?? "");
  for (const [tag, paths] of Object.entries(PATHS)) {
    for (const text of element.texts(...paths)) {
      const [first, ...rest] = text.split(/[\r\n]+/).map((line) => line.trim());
      record.add(tag, tag === "AU" ? [first, ...rest].join(" ") : first);
      if (tag !== "AU") for (const line of rest) record.continueWith(line);
    }
  }
  return readRisRecord(record);
}

/** EndNote's XML export. */
export const endNoteXml: Format = {
  name: "endnote-xml",
  unit: "record",
  detect: (head) =>
    /<(?:ref-type|titles|contributors|rec-number)[\s>]|<xml>/.test(head) ? head.search(/<records\s?\/?>/) : -1,
  read: (text) => readXmlEntries(text, ["record"], toRawRecord),
};
