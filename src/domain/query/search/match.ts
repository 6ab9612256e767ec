// Evaluates a search equation against a record locally, without a search service.
import { distance } from "fastest-levenshtein";
import { fold, unaccent } from "../../common/text.js";
import type { SourceRecord } from "../../records/record.js";
import { type Expression, hasWildcard, listTerms, type Near, type SearchScope, type Term } from "./expression.js";

type Span = { start: number; end: number };
type WordTest = (word: string) => boolean;
type Finder = (words: string[]) => Iterable<Span>;
/** A record with the words of each field in a scope. Fields stay separate, so that a phrase cannot span two. */
type Searchable = { record: SourceRecord; fields(scope: SearchScope | undefined): string[][] };

const MAX_EDITS = 2;

/** Chinese and Japanese have no spaces, so each character counts as a word. */
const splitWords = (folded: string): string[] => folded.match(/[\u3040-\u9fff]|[^ \u3040-\u9fff]+/g) ?? [];

/** Reduces the singular and the plural of a regular English noun to the same key. */
function singularize(word: string): string {
  if (word.length <= 3) return word;
  if (word.length > 4 && /(?:ss|x|ch|sh)es$/.test(word)) return word.slice(0, -2);
  if (word.length > 4 && word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  return word.endsWith("s") && !word.endsWith("ss") ? word.slice(0, -1) : word;
}

/** Matches `*` and `?`, backtracking only to the last `*`. A regular expression could take exponential time. */
function matchesWildcard(pattern: string, word: string): boolean {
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

function createWordTest(wanted: string, stemmed: boolean, edits: number): WordTest {
  if (hasWildcard(wanted)) return (word) => matchesWildcard(wanted, word);
  if (edits > 0) return (word) => distance(wanted, word) <= Math.min(edits, MAX_EDITS);
  const key = singularize(wanted);
  return (word) =>
    word === wanted || (stemmed && word[0] === key[0] && (word === `${wanted}s` || singularize(word) === key));
}

const splitTermWords = ({ text }: Term): string[] => splitWords(unaccent(text).replace(/[^\p{L}\p{N}\p{M}*?]+/gu, " "));

/** Runs of ASCII letters and digits that every folded text which matches the term contains, in singular or plural. */
export function listRequiredLetters(term: Term): string[] {
  if (term.slack && !term.quoted) return [];
  return splitTermWords(term).flatMap(
    (word) =>
      singularize(word)
        .replace(/y$/, "")
        .match(/[a-z0-9]+/g) ?? [],
  );
}

function createTermFinder(term: Term, stemmed: boolean): Finder {
  const wanted = splitTermWords(term);
  const slack = term.slack ?? 0;
  const tests = wanted.map((word) => createWordTest(word, stemmed, term.quoted ? 0 : slack));
  const moves = term.quoted ? slack : 0;
  return (words) => {
    const spans: Span[] = [];
    // Each word must occur at its offset in the phrase, or up to `moves` words later.
    const occursAt = (start: number, test: WordTest, offset: number): boolean => {
      const last = Math.min(words.length - 1, start + offset + moves);
      for (let at = Math.max(0, start + offset); at <= last; at++) if (test(words[at])) return true;
      return false;
    };
    for (let start = -moves; start < words.length; start++) {
      if (tests.every((test, offset) => occursAt(start, test, offset)))
        spans.push({ start, end: start + tests.length });
    }
    return spans;
  };
}

function createNearFinder({ parts, gap, ordered }: Near, stemmed: boolean): Finder {
  const [findLeft, findRight] = parts.map((part) => createFinder(part, stemmed));
  const follows = (first: Span, second: Span): boolean => second.start >= first.end && second.start - first.end <= gap;
  // Spans are given one by one, because the first is usually all that the caller needs.
  return function* (words) {
    let rights: Span[] | undefined;
    // Each span is given once. Otherwise a chain of proximity operators would multiply them without bound.
    const given = new Set<number>();
    for (const left of findLeft(words)) {
      rights ??= [...findRight(words)];
      if (rights.length === 0) return;
      for (const right of rights) {
        if (!follows(left, right) && (ordered || !follows(right, left))) continue;
        const [start, end] = [Math.min(left.start, right.start), Math.max(left.end, right.end)];
        const key = start * 2 ** 24 + end;
        if (given.has(key)) continue;
        given.add(key);
        yield { start, end };
      }
    }
  };
}

const hasAny = (spans: Iterable<Span>): boolean => !spans[Symbol.iterator]().next().done;

/** Creates a function that finds the spans of words that match an expression. */
function createFinder(expression: Expression, stemmed: boolean): Finder {
  if (expression.kind === "term") return createTermFinder(expression, stemmed);
  if (expression.kind === "near") return createNearFinder(expression, stemmed);
  if (expression.kind !== "and" && expression.kind !== "or") return () => [];
  const finders = expression.parts.map((part) => createFinder(part, stemmed));
  return (words) => {
    const found = finders.map((find) => [...find(words)]);
    return expression.kind === "and" && found.some((spans) => spans.length === 0) ? [] : found.flat();
  };
}

function createRecordTest(expression: Expression, stemmed: boolean): (searchable: Searchable) => boolean {
  switch (expression.kind) {
    case "term":
    case "near": {
      const find = createFinder(expression, stemmed);
      const { scope } = listTerms(expression)[0];
      return (searchable) => searchable.fields(scope).some((words) => hasAny(find(words)));
    }
    case "years":
      return ({ record: { year } }) =>
        year !== undefined && year >= (expression.from ?? year) && year <= (expression.to ?? year);
    case "type":
    case "language":
      return ({ record }) => record[expression.kind] === expression.value;
    default: {
      const tests = expression.parts.map((part) => createRecordTest(part, stemmed));
      if (expression.kind === "and") return (searchable) => tests.every((test) => test(searchable));
      return (searchable) => tests.some((test) => test(searchable)) === (expression.kind === "or");
    }
  }
}

/** Creates a function that tests one text for whole words, with no folding of plurals. */
export function createTextMatcher(expression: Expression): (text: string) => boolean {
  const find = createFinder(expression, false);
  return (text) => hasAny(find(splitWords(fold(text))));
}

/** Whether plurals match singulars. As in OpenAlex, one wildcard turns this off for the whole equation. */
export const isStemmed = (expression: Expression): boolean =>
  !listTerms(expression).some((term) => hasWildcard(term.text));

/** Creates a function that tests whether a record matches the expression. */
export function createMatcher(
  expression: Expression,
  stemmed = isStemmed(expression),
): (record: SourceRecord) => boolean {
  const test = createRecordTest(expression, stemmed);
  return (record) => {
    const title = splitWords(fold(record.title ?? ""));
    let text: string[][] | undefined;
    const fields = (scope: SearchScope | undefined): string[][] => {
      if (scope === "title") return [title];
      text ??= [title, splitWords(fold(record.abstract ?? ""))];
      return text;
    };
    return test({ record, fields });
  };
}
