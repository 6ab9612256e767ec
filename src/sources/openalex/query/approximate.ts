import {
  allOf,
  anyOf,
  type Equation,
  type Expression,
  hasWildcard,
  type Near,
  not,
  type Term,
  termsIn,
  wordsIn,
} from "../../../domain/query/search/expression.js";
import { syntaxErrorAt } from "../../../domain/query/search/syntax-error.js";
import { MOST_EDITS, MOST_NEAR_PAIRS, PHRASE_WILDCARDS, WILDCARD_STEM } from "../limits.js";
import { render } from "./render.js";

const stemLength = (word: string): number => (word.includes("*") ? word.indexOf("*") : Infinity);

function refuseBadWildcards(equation: Equation): void {
  for (const term of termsIn(equation.expression)) {
    const bad = wordsIn(term.text).find((word) => word[0] === "?" || stemLength(word) < WILDCARD_STEM);
    if (bad === undefined) continue;
    const remedy = `Start the word with a letter, and put ${WILDCARD_STEM} before a *, or list the forms with OR.`;
    throw syntaxErrorAt(equation.text, term.at, `OpenAlex cannot search the wildcard in ${bad}`, remedy);
  }
}

function fitsAsEntireQuery(term: Term): boolean {
  const open = wordsIn(term.text).filter(hasWildcard);
  const longStems = open.every((word) => stemLength(word) >= PHRASE_WILDCARDS.stem);
  return term.slack === undefined && (open.length === 1 || (open.length <= PHRASE_WILDCARDS.most && longStems));
}

/** `"adult stem cell*"` becomes `"adult stem" AND cell*`: what can stay a phrase does. */
function loosened(term: Term): Expression {
  const runs: string[][] = [];
  for (const word of wordsIn(term.text)) {
    const run = runs.at(-1);
    if (run && !hasWildcard(word) && !hasWildcard(run[0]) && term.slack === undefined) run.push(word);
    else runs.push([word]);
  }
  return allOf(runs.map((run) => ({ ...term, text: run.join(" "), quoted: run.length > 1, slack: undefined })));
}

/** The plain terms that one side of a proximity operator stands for, if it is no more than that. */
function choicesOf(side: Expression): Term[] | undefined {
  const choices = side.kind === "or" ? side.parts : [side];
  const isPlain = (part: Expression): part is Term =>
    part.kind === "term" && !hasWildcard(part.text) && part.slack === undefined;
  return choices.every(isPlain) ? choices : undefined;
}

/** `"a b"~5` lets five words come between, in that order; the other order needs a phrase of its own. */
function asPhrases({ parts, gap, ordered }: Near): Expression | undefined {
  const [lefts, rights] = parts.map(choicesOf);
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

/** The nearest expression that OpenAlex can run. Each difference is added to `report`. */
export function approximate(equation: Equation, report: Set<string>): Expression {
  refuseBadWildcards(equation);
  const alone = termsIn(equation.expression).length === 1;
  const wider = (excluded: boolean): string => `this can ${excluded ? "exclude" : "match"} more works`;

  function term(typed: Term, excluded: boolean): Expression {
    if (!typed.quoted && (typed.slack ?? 0) > MOST_EDITS) {
      throw syntaxErrorAt(
        equation.text,
        typed.at,
        `A fuzzy word allows ${MOST_EDITS} edits at most`,
        "Lower the number.",
      );
    }
    if (!hasWildcard(typed.text) || wordsIn(typed.text).length === 1) return typed;
    if (alone && fitsAsEntireQuery(typed)) return typed;
    const sent = loosened(typed);
    report.add(
      `OpenAlex takes no wildcard in the phrase ${render(typed)} here, so it is sent as ${render(sent)}: ${wider(excluded)}.`,
    );
    return sent;
  }

  function near(typed: Near, excluded: boolean): Expression {
    const phrases = asPhrases(typed);
    if (phrases) {
      const loose = typed.gap > 0 && (typed.ordered || termsIn(typed).some(({ text }) => wordsIn(text).length > 1));
      const caveat = loose ? `, which also lets the words change places: ${wider(excluded)}` : "";
      report.add(`${render(typed)} is sent as ${render(phrases)}${caveat}.`);
      return phrases;
    }
    report.add(
      `OpenAlex has no proximity for wildcards, chains or large groups, so ${typed.operator} in ${render(typed)} ` +
        `is sent as AND: ${wider(excluded)}.`,
    );
    return allOf(typed.parts.map((part) => visit(part, excluded)));
  }

  function visit(expression: Expression, excluded: boolean): Expression {
    if (expression.kind === "term") return term(expression, excluded);
    if (expression.kind === "near") return near(expression, excluded);
    if (expression.kind === "not") return not(visit(expression.parts[0], !excluded));
    if (!("parts" in expression)) return expression;
    const parts = expression.parts.map((part) => visit(part, excluded));
    if (expression.bare && parts.every((part) => part.kind === "term")) return { ...expression, parts };
    return expression.kind === "and" ? allOf(parts) : anyOf(parts);
  }

  return visit(equation.expression, false);
}
