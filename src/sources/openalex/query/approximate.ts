// Rewrites the parts of a search that OpenAlex does not support (wildcards in phrases, proximity operators) into the
// closest form that it does.
import {
  allOf,
  anyOf,
  type Equation,
  type Expression,
  hasWildcard,
  listTerms,
  type Near,
  not,
  splitWords,
  type Term,
} from "../../../domain/query/search/expression.js";
import { syntaxErrorAt } from "../../../domain/query/search/syntax-error.js";
import { MOST_EDITS, MOST_NEAR_PAIRS, PHRASE_WILDCARDS, WILDCARD_STEM } from "../limits.js";
import { render } from "./render.js";

const stemLength = (word: string): number => (word.includes("*") ? word.indexOf("*") : Infinity);

function checkWildcards(equation: Equation): void {
  for (const term of listTerms(equation.expression)) {
    const bad = splitWords(term.text).find((word) => word[0] === "?" || stemLength(word) < WILDCARD_STEM);
    if (bad === undefined) continue;
    const remedy = `Start the word with a letter, and put ${WILDCARD_STEM} before a *, or list the forms with OR.`;
    throw syntaxErrorAt(equation.text, term.at, `OpenAlex cannot search the wildcard in ${bad}`, remedy);
  }
}

/** Whether OpenAlex accepts this phrase with its wildcards, provided that it is the only term of the search. */
function fitsAsEntireQuery(term: Term): boolean {
  const wildcardWords = splitWords(term.text).filter(hasWildcard);
  const longStems = wildcardWords.every((word) => stemLength(word) >= PHRASE_WILDCARDS.stem);
  return (
    term.slack === undefined &&
    (wildcardWords.length === 1 || (wildcardWords.length <= PHRASE_WILDCARDS.most && longStems))
  );
}

/** Moves the wildcard words out of a phrase: `"adult stem cell*"` becomes `"adult stem" AND cell*`. */
function splitPhrase(term: Term): Expression {
  const runs: string[][] = [];
  for (const word of splitWords(term.text)) {
    const run = runs.at(-1);
    if (run && !hasWildcard(word) && !hasWildcard(run[0]) && term.slack === undefined) run.push(word);
    else runs.push([word]);
  }
  return allOf(runs.map((run) => ({ ...term, text: run.join(" "), quoted: run.length > 1, slack: undefined })));
}

/**
 * The alternatives on one side of a proximity operator. Returns undefined unless that side is a plain term or an OR of
 * plain terms.
 */
function listPlainAlternatives(side: Expression): Term[] | undefined {
  const choices = side.kind === "or" ? side.parts : [side];
  const isPlain = (part: Expression): part is Term =>
    part.kind === "term" && !hasWildcard(part.text) && part.slack === undefined;
  return choices.every(isPlain) ? choices : undefined;
}

/**
 * Writes a proximity operator as an OR of phrases, if it can. `"a b"~5` allows five words between `a` and `b`, in that
 * order, so the reverse order needs a second phrase.
 */
function expandToPhrases({ parts, gap, ordered }: Near): Expression | undefined {
  const [lefts, rights] = parts.map(listPlainAlternatives);
  if (!lefts || !rights || lefts.length * rights.length > MOST_NEAR_PAIRS) return undefined;
  const pair = (first: Term, second: Term): Term => ({
    ...first,
    text: `${first.text} ${second.text}`,
    quoted: true,
    slack: gap || undefined,
  });
  return anyOf(
    lefts.flatMap((left) => rights.flatMap((right) => [pair(left, right), ...(ordered ? [] : [pair(right, left)])])),
  );
}

/** Returns the closest expression that OpenAlex can run, and adds a sentence to `report` for each difference. */
export function approximate(equation: Equation, report: Set<string>): Expression {
  checkWildcards(equation);
  const isOnlyTerm = listTerms(equation.expression).length === 1;
  const describeEffect = (excluded: boolean): string => `this can ${excluded ? "exclude" : "match"} more works`;

  /** OpenAlex removes a `?` at the end of a word, unless that word is the whole search. `*` keeps those matches. */
  function replaceFinalMarks(typed: Term, excluded: boolean): Term {
    const words = splitWords(typed.text);
    const isWholeSearch = isOnlyTerm && words.length === 1;
    if (isWholeSearch || !words.some((word) => word.endsWith("?"))) return typed;
    const sent = { ...typed, text: typed.text.replace(/[?*]*\?(?![\p{L}\p{N}\p{M}*?])/gu, "*") };
    checkWildcards({ ...equation, expression: sent });
    report.add(
      `OpenAlex drops a ? at the end of a word, so ${render(typed)} is sent as ${render(sent)}: ${describeEffect(excluded)}.`,
    );
    return sent;
  }

  function approximateTerm(typed: Term, excluded: boolean): Expression {
    if (!typed.quoted && (typed.slack ?? 0) > MOST_EDITS) {
      throw syntaxErrorAt(
        equation.text,
        typed.at,
        `A fuzzy word allows ${MOST_EDITS} edits at most`,
        "Lower the number.",
      );
    }
    const term = replaceFinalMarks(typed, excluded);
    if (!hasWildcard(term.text) || splitWords(term.text).length === 1) return term;
    if (isOnlyTerm && fitsAsEntireQuery(term)) return term;
    const sent = splitPhrase(term);
    report.add(
      `OpenAlex takes no wildcard in the phrase ${render(typed)} here, so it is sent as ${render(sent)}: ${describeEffect(excluded)}.`,
    );
    return sent;
  }

  function approximateProximity(typed: Near, excluded: boolean): Expression {
    const phrases = expandToPhrases(typed);
    if (phrases) {
      const loose =
        typed.gap > 0 && (typed.ordered || listTerms(typed).some(({ text }) => splitWords(text).length > 1));
      const caveat = loose ? `, which also lets the words change places: ${describeEffect(excluded)}` : "";
      report.add(`${render(typed)} is sent as ${render(phrases)}${caveat}.`);
      return phrases;
    }
    report.add(
      `OpenAlex has no proximity for wildcards, chains or large groups, so ${typed.operator} in ${render(typed)} ` +
        `is sent as AND: ${describeEffect(excluded)}.`,
    );
    return allOf(typed.parts.map((part) => visit(part, excluded)));
  }

  function visit(expression: Expression, excluded: boolean): Expression {
    if (expression.kind === "term") return approximateTerm(expression, excluded);
    if (expression.kind === "near") return approximateProximity(expression, excluded);
    if (expression.kind === "not") return not(visit(expression.parts[0], !excluded));
    if (!("parts" in expression)) return expression;
    const parts = expression.parts.map((part) => visit(part, excluded));
    if (expression.bare && parts.every((part) => part.kind === "term")) return { ...expression, parts };
    return expression.kind === "and" ? allOf(parts) : anyOf(parts);
  }

  return visit(equation.expression, false);
}
