const OPENING = "([{";

/** The items of a list, trimmed and never empty. */
export const items = (text: string | undefined, separator: string | RegExp = ";"): string[] =>
  text
    ?.split(separator)
    .map((item) => item.trim())
    .filter(Boolean) ?? [];

/** Splits at semicolons outside brackets, as in `[Orlu, P; Dask, M] Fen Univ; Moss Inst`. */
export function outerItems(text: string | undefined): string[] {
  if (!text?.includes(";")) return items(text);
  const found: string[] = [];
  let open: string[] = [];
  let depth = 0;
  for (const piece of items(text)) {
    open.push(piece);
    for (const bracket of piece.match(/[()[\]{}]/g) ?? []) depth += OPENING.includes(bracket) ? 1 : -1;
    if (depth > 0) continue;
    found.push(open.join("; "));
    open = [];
    depth = 0;
  }
  // A bracket that is never closed holds nothing together.
  return found.concat(open);
}

/** The items of a list that Python or JSON printed into a cell: `['Orlu, P.', "O'Quen, R."]`. */
export function printedList(text: string): string[] | undefined {
  if (!/^\[(?:['"].*['"])?\]$/s.test(text)) return undefined;
  return items(text.slice(2, -2), /['"], ?['"]/);
}

/** Keywords as people and reference managers list them. Commas separate them only where nothing stronger does. */
export function keywordList(text: string | undefined): string[] {
  const printed = text && printedList(text);
  if (printed) return printed;
  const separator = [/[;；]/, /\|/, /\n/].find((candidate) => candidate.test(text ?? ""));
  return items(text, separator ?? /[，、]|,(?!\d)|(?<!\d),/);
}

/** A subject heading without its qualifiers: `Peat/*chemistry` or `Peat [*chemistry]`. */
export const heading = (term: string): string => term.split(/\/(?=[*a-z])| \[(?=[*a-z])/, 1)[0];
