/**
 * Scopus separates a paper's references with `;`, and also uses `;` inside a reference. Where depends on the style:
 *
 * - before 2023: `Orlu, P., Dask, M., Title (2014) Journal, 2, pp. 5-9`, where a title or a note may hold `;`
 * - from 2023: `Orlu P., Dask M., Title, Journal, 2, pp. 5-9, (2014)`
 * - September 2025: `Orlu, Petra, Title, Journal, 2, pp. 5-9, (2014)`, which splits like the one before
 * - 2026: `Orlu P.; Dask M., Title, Journal, 2, pp. 5-9, (2014)`
 */

const SURNAME = String.raw`\p{L}[\p{L}\p{M}'’.-]{0,40}(?: [\p{L}\p{M}'’.-]{1,40}){0,4}`;
const INITIALS = String.raw`(?:\p{Lu}\p{Ll}?\.[ -]{0,2}|\p{Lu}-?){1,6}`;
const NAME = `${SURNAME},? ${INITIALS}(?:,? (?:Jr|Sr|II|III|2nd|3rd)\\.?)?`;
const ONE_NAME = new RegExp(`^${NAME}$`, "u");
const OPENS_WITH_NAME = new RegExp(`^${NAME}(?:,|$)`, "u");
const OPENS_WITH_TWO_NAMES = new RegExp(`^${NAME}, ${NAME},`, "u");

const YEAR = /\(\d{4}[a-z]?\)/;
const YEAR_LAST = /(?:^|, )\(\d{4}[a-z]?\)$/;
const YEAR_AFTER_TITLE = /[^,] \(\d{4}[a-z]?\)/;
const OPENS_IN_LOWER_CASE = /^\p{Ll}+ /u;

/** Whether `piece` belongs to the same reference as `previous`. A piece is the text between two semicolons. */
type ContinuationTest = (previous: string, piece: string) => boolean;

const opensReference = (piece: string): boolean => OPENS_WITH_NAME.test(piece) || piece.startsWith("(");

const continuesYearInTheMiddle: ContinuationTest = (previous, piece) => {
  if (opensReference(piece)) return false;
  const continuesTitle = !YEAR.test(previous) && OPENS_WITH_NAME.test(previous) && YEAR_AFTER_TITLE.test(piece);
  const continuesNote = previous.includes(", , ") && !/\d{4}|\/\//.test(piece) && piece.length < 60;
  return continuesTitle || continuesNote || (!YEAR.test(previous) && OPENS_IN_LOWER_CASE.test(piece));
};

const continuesYearLast: ContinuationTest = (previous, piece) =>
  !YEAR_LAST.test(previous) && OPENS_IN_LOWER_CASE.test(piece) && !opensReference(piece);

const continuesAuthorList: ContinuationTest = (previous, piece) =>
  ONE_NAME.test(previous) || continuesYearLast(previous, piece);

function detectStyle(pieces: readonly string[]): ContinuationTest {
  const count = (pattern: RegExp): number => pieces.filter((piece) => pattern.test(piece)).length;
  if (count(YEAR_LAST) * 2 < count(YEAR)) return continuesYearInTheMiddle;
  return count(ONE_NAME) > count(OPENS_WITH_TWO_NAMES) ? continuesAuthorList : continuesYearLast;
}

/** Splits a Scopus reference cell into one string for each cited work. */
export function splitReferences(cell: string): string[] {
  // A `;` with no space after it is inside a DOI, a URL or `2014;217:294`.
  const pieces = cell
    .split(/;(?:\s|$)/)
    .map((piece) => piece.trim())
    .filter((piece) => piece !== "");
  const continues = detectStyle(pieces);
  const references: string[][] = [];
  pieces.forEach((piece, at) => {
    if (at > 0 && continues(pieces[at - 1], piece)) references[references.length - 1].push(piece);
    else references.push([piece]);
  });
  return references.map((parts) => parts.join("; "));
}
