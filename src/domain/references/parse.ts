import { toPlainText } from "../common/markup.js";
import { takeAuthors } from "./authors.js";
import { parseIdentifiers } from "./parse-identifiers.js";
import { parseAuthorYear, parseVancouver } from "./parse-prose.js";
import { parseYearInTheMiddle, parseYearLast } from "./parse-scopus.js";
import { isWosReference, parseRegularWosReference, parseWosReference } from "./parse-wos.js";
import type { ReferenceFields } from "./reference.js";

// A reference is cut to this length. Longer text is several references that lost their separators, or a consortium's
// list of names.
const LONGEST_REFERENCE = 4000;
const YEAR_LAST = /(?:^|, )\((\d{4})[a-z]?\)$/;
const YEAR = /\(((?:1[5-9]|20)\d\d)[a-z]?(?:, [A-Z][\w ]{2,15})?\)/g;
const LINKS = /(?:\bdoi:? ?)?(?:https?:\/\/|\b10\.\d{4,9}\/)\S*|\bPMID:? ?\d+| \d{4}-\d{5}-\d{3}\b\.?/gi;

/** Parses a reference that has a year in brackets before its end, which is either APA or the older Scopus style. */
function parseAroundYear(text: string, years: RegExpExecArray[]): ReferenceFields {
  const splitAtYear = ({ index, 0: match, 1: year }: RegExpExecArray): [string, number, string] => [
    text.slice(0, index),
    Number(year),
    text.slice(index + match.length),
  ];
  const [before, year, after] = splitAtYear(years[0]);
  const followsNames = /[^,] $/.test(before) && takeAuthors(before.trim().split(/,? (?:&|and) |, /)).rest.length === 0;
  const hasScopusMarks = /, (?:pp?\. |, )/.test(after) && !followsNames;
  if (followsNames || (after.startsWith(".") && !hasScopusMarks)) return parseAuthorYear(before, year, after);
  // A title may contain a year in brackets too, and so may the note at the end. Use the last year before the note.
  const note = text.search(/[.,] , /);
  return parseYearInTheMiddle(...splitAtYear(years.findLast(({ index }) => note < 0 || index < note) ?? years[0]));
}

function parseText(text: string): ReferenceFields {
  const last = YEAR_LAST.exec(text);
  if (last) return parseYearLast(text.slice(0, last.index), Number(last[1]));
  if (isWosReference(text)) return parseWosReference(text);
  const words = text.replace(LINKS, "").trim();
  const years = [...words.matchAll(YEAR)];
  if (years.length > 0) return parseAroundYear(words, years);
  return parseVancouver(words) ?? parseYearLast(words.split(/[.,] , /)[0], undefined);
}

/** Parses one reference into the fields of the work that it cites. The citation style is detected from the text. */
export function parseReference(raw: string): ReferenceFields {
  const regular = parseRegularWosReference(raw);
  if (regular) return regular;
  const text = toPlainText(raw.slice(0, LONGEST_REFERENCE)) ?? "";
  const identifiers = parseIdentifiers(text);
  return identifiers.lens ? identifiers : Object.assign(parseText(text), identifiers);
}
