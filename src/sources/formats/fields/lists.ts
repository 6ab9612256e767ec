import { decodeEntities } from "../../../domain/common/markup.js";

const OPENING = "([{";

/** What separates keywords or subject headings in any format. */
export const TERM_SEPARATOR = /[;；]|\|\|/;

/** Splits a list, trims its items and drops the empty ones. Entities are decoded first, because they end in `;`. */
export const splitList = (text: string | undefined, separator: string | RegExp = ";"): string[] =>
  decodeEntities(text ?? "")
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

/** Splits at semicolons outside brackets, as in `[Orlu, P; Dask, M] Fen Univ; Moss Inst`. */
export function splitOutsideBrackets(text: string | undefined): string[] {
  if (!text?.includes(";")) return splitList(text);
  const found: string[] = [];
  let open: string[] = [];
  let depth = 0;
  for (const piece of splitList(text)) {
    open.push(piece);
    for (const bracket of piece.match(/[()[\]{}]/g) ?? []) depth += OPENING.includes(bracket) ? 1 : -1;
    if (depth > 0) continue;
    found.push(open.join("; "));
    open = [];
    depth = 0;
  }
  // If a bracket is never closed, the pieces after it are separate items.
  return found.concat(open);
}

/** Parses a list that was printed into a cell as Python or JSON: `['Orlu, P.', "O'Quen, R."]`. */
export function parsePrintedList(text: string): string[] | undefined {
  if (!/^\[(?:['"].*['"])?\]$/s.test(text)) return undefined;
  return splitList(text.slice(2, -2), /['"], ?['"]/);
}

/** Splits a list of keywords. Commas separate them only if the text has no semicolon, bar or line break. */
export function splitKeywords(written: string | undefined): string[] {
  const text = written && decodeEntities(written);
  const printed = text && parsePrintedList(text);
  if (printed) return printed;
  const separator = [TERM_SEPARATOR, /\|/, /\n/].find((candidate) => candidate.test(text ?? ""));
  return splitList(text, separator ?? /[，、]|,(?!\d)|(?<!\d),/);
}

/** Removes the qualifiers from a subject heading: `Peat/*chemistry` and `Peat [*chemistry]` become `Peat`. */
export const stripQualifiers = (term: string): string => term.split(/\/(?=[*a-z])| \[(?=[*a-z])/, 1)[0];

const QUALIFIER =
  /\/\*[a-z]| \[\*[a-z]|\/(?:therapy|physiology|drug (?:effects|therapy)|methods|genetics|metabolism|epidemiology)\b/;

/** Subject headings show themselves by a qualifier, or by the `*` before each major topic. */
const hasHeadings = (terms: string[]): boolean =>
  terms.some((term) => QUALIFIER.test(term)) || terms.filter((term) => term[0] === "*").length > 1;

/**
 * Sorts the terms of a format that has one field for the authors' keywords and a database's index terms. If the two may
 * be mixed, all count as index terms.
 */
export const sortTerms = (terms: string[], isIndexed = false): { keywords?: string[]; indexTerms?: string[] } =>
  isIndexed || hasHeadings(terms) ? { indexTerms: terms.map(stripQualifiers) } : { keywords: terms };
