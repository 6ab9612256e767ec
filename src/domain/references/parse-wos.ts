// Parses the cited references of Web of Science.

import type { Doi } from "../records/identifiers.js";
import { readName } from "./authors.js";
import type { ReferenceFields } from "./reference.js";

const YEAR_FIELD = /^(?:[^,]*, ){0,2}(?:1[5-9]|20)\d\d(?:, |$)/;
const LABELLED_FIELD = /, (?:V\d+(?:, |$)|P\d+(?:, |$)|DOI )|^\[Anonymous\]|^\*/;
const REGULAR =
  /^([A-Za-z-]{2,}) ([A-Z]{1,3}), ((?:19|20)\d\d), ([A-Z][A-Z -]*[A-Z]), V(\d+)(?:, P(\d+))?(?:, DOI (10\.\d{4,9}\/[\w./-]*\w))?$/;
const YEAR = /^(?:1[5-9]|20)\d\d$/;
const VOLUME = /^V(?!OL)([A-Z]{0,2} ?\d[\w-]*|[IVXLC]+$)/;
const PAGE = /^(?:[Pp]\[?|ARTN |UNSP )([A-Za-z]{0,3}\d[\w-]*)\]?$/;

/** Whether the text has the form `Orlu P, 2014, FEN REV, V2, P5, DOI 10.5555/fen.25`. Any field may be missing. */
export const isWosReference = (text: string): boolean =>
  (YEAR_FIELD.test(text) && !/\(\d{4}\)$|, pp?\. /.test(text)) ||
  (LABELLED_FIELD.test(text) && !/\(\d{4}\)/.test(text));

/** The fast path: most references are complete and regular, and one pattern parses them. Others give `undefined`. */
export function parseRegularWosReference(text: string): ReferenceFields | undefined {
  const found = REGULAR.exec(text);
  if (!found) return undefined;
  const doi = found[7]?.toLowerCase() as Doi | undefined;
  return {
    author: found[1],
    initials: found[2],
    year: Number(found[3]),
    venue: found[4],
    volume: found[5],
    page: found[6],
    doi,
  };
}

/**
 * Parses any Web of Science reference. Names and titles may contain commas, so a field is recognized by its form and
 * not by its position.
 */
export function parseWosReference(text: string): ReferenceFields {
  const fields = text.replace(/, DOI .*|\.$/s, "").split(", ");
  const yearAt = fields.slice(0, 3).findIndex((field) => YEAR.test(field));
  const authorFields = yearAt >= 0 ? yearAt : Math.min(fields.length - 1, 1);
  const description: ReferenceFields = readName(fields.slice(0, authorFields).join(" "));
  if (yearAt >= 0) description.year = Number(fields[yearAt]);
  const source: string[] = [];
  for (const field of fields.slice(yearAt >= 0 ? yearAt + 1 : authorFields)) {
    const volume = source.length > 0 ? VOLUME.exec(field)?.[1] : undefined;
    const page = source.length > 0 ? PAGE.exec(field)?.[1] : undefined;
    if (volume) description.volume ??= volume;
    else if (page) description.page ??= page;
    else if (!description.volume && !description.page) source.push(field);
  }
  if (source.length > 0) description.venue = source.join(", ");
  return description;
}
