import { toPlainText } from "../../../domain/common/markup.js";

/** What programs print for a missing value. Case matters, because `Na` is sodium. */
const MISSING = /^(?:NA|[Nn]\/[Aa]|[Nn]\.[Aa]\.|#N\/A|<NA>|nan|NaN|NULL|null|None|undefined|\\N|[-–—?]{1,3})$/;
/** What a spreadsheet shows for a failed formula. It takes any text that begins with `-` or `=` for a formula. */
export const SPREADSHEET_ERROR = /^#(?:DIV\/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|ERROR!)$/;
const NOT_AVAILABLE =
  /^(?:\[no (?:abstract|title|source)[a-z ]*\]|\[not available\]|no abstract(?: is)?(?: available| provided)?|abstract (?:not |un)available)\.?$/i;
const MAX_PLACEHOLDER_LENGTH = 60;

/** Cleans a field's text. Returns `undefined` if it is empty, or only says that there is no value. */
export function cleanValue(text: string | undefined): string | undefined {
  const plain = text && toPlainText(text);
  if (!plain) return undefined;
  return plain.length < MAX_PLACEHOLDER_LENGTH &&
    (MISSING.test(plain) || SPREADSHEET_ERROR.test(plain) || NOT_AVAILABLE.test(plain))
    ? undefined
    : plain;
}
