import { distance } from "fastest-levenshtein";
import { fold, unaccent } from "../../common/text.js";
import type { SourceRecord } from "../../records/record.js";
import { type Expression, hasWildcard, type Near, type Scope, type Term, termsIn } from "./expression.js";

type Span = { start: number; end: number };
type WordTest = (word: string) => boolean;
type Finder = (words: string[]) => Span[];
/** A record, and the words of each field in a scope. A phrase never runs from the title into the abstract. */
type Searchable = { record: SourceRecord; fields(scope: Scope | undefined): string[][] };

const MOST_EDITS = 2;

/** Chinese and Japanese have no spaces, so each character counts as a word. */
const split = (folded: string): string[] => folded.match(/[\u3040-\u9fff]|[^ \u3040-\u9fff]+/g) ?? [];

/** One key for the singular and the plural of a regular English noun. */
function singular(word: string): string {
  if (word.length <= 3) return word;
  if (word.length > 4 && /(?:ss|x|ch|sh)es$/.test(word)) return word.slice(0, -2);
  if (word.length > 4 && word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.endsWith("s") && !word.endsWith("ss") ? word.slice(0, -1) : word;
}

/** Greedy matching with one point to go back to: a regular expression could take exponential time. */
function fitsPattern(pattern: string, word: string): boolean {
  let [inPattern, inWord, star, resume] = [0, 0, -1, 0];
  while (inWord < word.length) {
    if (pattern[inPattern] === "*") [star, resume] = [inPattern++, inWord];
    else if (pattern[inPattern] === "?" || pattern[inPattern] === word[inWord])
      [inPattern, inWord] = [inPattern + 1, inWord + 1];
    else if (star === -1) return false;
    else [inPattern, inWord] = [star + 1, ++resume];
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

function wordTest(wanted: string, stemmed: boolean, edits: number): WordTest {
  if (hasWildcard(wanted)) return (word) => fitsPattern(wanted, word);
  if (edits > 0) return (word) => distance(wanted, word) <= Math.min(edits, MOST_EDITS);
  const key = singular(wanted);
  return (word) =>
    word === wanted || (stemmed && word[0] === key[0] && (word === `${wanted}s` || singular(word) === key));
}

function termFinder(term: Term, stemmed: boolean): Finder {
  const wanted = split(unaccent(term.text).replace(/[^\p{L}\p{N}\p{M}*?]+/gu, " "));
  const slack = term.slack ?? 0;
  const tests = wanted.map((word) => wordTest(word, stemmed, term.quoted ? 0 : slack));
  const moves = term.quoted ? slack : 0;
  return (words) => {
    const spans: Span[] = [];
    // Each word stands at its place in the phrase, or up to `moves` places later.
    const standsAt = (start: number, test: WordTest, place: number): boolean => {
      const last = Math.min(words.length - 1, start + place + moves);
      for (let at = Math.max(0, start + place); at <= last; at++) if (test(words[at])) return true;
      return false;
    };
    for (let start = -moves; start < words.length; start++) {
      if (tests.every((test, place) => standsAt(start, test, place))) spans.push({ start, end: start + tests.length });
    }
    return spans;
  };
}

function nearFinder({ parts, gap, ordered }: Near, stemmed: boolean): Finder {
  const [findLeft, findRight] = parts.map((part) => finder(part, stemmed));
  const follows = (first: Span, second: Span): boolean => second.start >= first.end && second.start - first.end <= gap;
  return (words) => {
    const lefts = findLeft(words);
    const rights = lefts.length > 0 ? findRight(words) : [];
    return lefts.flatMap((left) =>
      rights
        .filter((right) => follows(left, right) || (!ordered && follows(right, left)))
        .map((right) => ({ start: Math.min(left.start, right.start), end: Math.max(left.end, right.end) })),
    );
  };
}

/** Where the words of an expression stand. */
function finder(expression: Expression, stemmed: boolean): Finder {
  if (expression.kind === "term") return termFinder(expression, stemmed);
  if (expression.kind === "near") return nearFinder(expression, stemmed);
  if (expression.kind !== "and" && expression.kind !== "or") return () => [];
  const finders = expression.parts.map((part) => finder(part, stemmed));
  return (words) => {
    const found = finders.map((find) => find(words));
    return expression.kind === "and" && found.some((spans) => spans.length === 0) ? [] : found.flat();
  };
}

function recordTest(expression: Expression, stemmed: boolean): (searchable: Searchable) => boolean {
  switch (expression.kind) {
    case "term":
    case "near": {
      const find = finder(expression, stemmed);
      const { scope } = termsIn(expression)[0];
      return (searchable) => searchable.fields(scope).some((words) => find(words).length > 0);
    }
    case "years":
      return ({ record: { year } }) =>
        year !== undefined && year >= (expression.from ?? year) && year <= (expression.to ?? year);
    case "type":
    case "language":
      return ({ record }) => record[expression.kind] === expression.value;
    default: {
      const tests = expression.parts.map((part) => recordTest(part, stemmed));
      if (expression.kind === "and") return (searchable) => tests.every((test) => test(searchable));
      return (searchable) => tests.some((test) => test(searchable)) === (expression.kind === "or");
    }
  }
}

/** As in OpenAlex, one wildcard turns stemming off for the whole equation. */
export const isStemmed = (expression: Expression): boolean =>
  !termsIn(expression).some((term) => hasWildcard(term.text));

export function matcher(expression: Expression, stemmed = isStemmed(expression)): (record: SourceRecord) => boolean {
  const test = recordTest(expression, stemmed);
  return (record) => {
    const title = split(fold(record.title ?? ""));
    let text: string[][] | undefined;
    const fields = (scope: Scope | undefined): string[][] => {
      if (scope === "title") return [title];
      text ??= [title, split(fold(record.abstract ?? ""))];
      return text;
    };
    return test({ record, fields });
  };
}
