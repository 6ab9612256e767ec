// Parses `--where`: the operators of a search equation, over the library's own fields.
import { type B2gError, usageError } from "../../common/errors.js";
import { suggestChoice } from "../../common/suggestion.js";
import { formatNumber } from "../../common/text.js";
import { anyOf, type Expression, listTerms, mapTerms, type Near, type Term } from "../search/expression.js";
import { OperatorParser, type Tag } from "../search/operators.js";
import { pointAt } from "../search/syntax-error.js";
import { OPERATORS, type Rule, SPACES_AND_QUOTES, type Token, tokenize } from "../search/tokens.js";
import { VALUE_FIELDS } from "./fields.js";
import { type Selection, TEXT_FIELDS, type TextField } from "./selection.js";

const MAX_LENGTH = 10_000;
const MAX_TERMS = 500;
/** Of one word or phrase. Each becomes one regular expression, whose size the database limits. */
const MAX_TERM_LENGTH = 300;
const MAX_WILDCARDS = 12;

const FIELD_NAMES = [...TEXT_FIELDS, ...Object.keys(VALUE_FIELDS)];
const UNFIELDED: readonly TextField[] = ["title", "abstract", "keyword"];

const isTextField = (name: string): name is TextField => TEXT_FIELDS.includes(name as TextField);
const readWord = ([text]: string[]): ReturnType<Rule[1]> => ({ kind: "term", text, quoted: false });

const RULES: Rule[] = [
  ...SPACES_AND_QUOTES,
  [/["“”„«»]/, () => ({ problem: "A quotation is never closed", remedy: "Close it, or remove the mark." })],
  [/['‘]([^'‘’"]+)['’](?![\p{L}\p{N}])/u, ([, text]) => ({ kind: "term", text, quoted: true })],
  // What touches a field's colon is its value, even `doi:3fa2…` or the country `NOT`.
  [/(?<=[a-z_]:)[^\s()"“”„«»]+/i, readWord],
  ...OPERATORS,
  [/([a-z][a-z_-]*):/i, ([, tag]) => ({ kind: "prefix", tag })],
  [
    /[a-z][a-z_-]*\s*[=<>]/i,
    () => ({ problem: "A field takes a colon", remedy: "Write it as title:peat or year:2010..2020." }),
  ],
  [/[^\s()"“”„«»|]+/, readWord],
];

function failAt(text: string, at: number | undefined, problem: string, remedy: string): B2gError {
  const position = (at ?? 0) + 1;
  return usageError(`${problem}, at character ${position} of --where. ${remedy}\n${pointAt(text, position - 1)}`, {
    data: { position },
    fix: ["read", "list", "--help"],
  });
}

/** Leaves every value as a term that knows its field. `toSelection` then reads the values. */
class WhereParser extends OperatorParser {
  constructor(private readonly text: string) {
    super(tokenize(text, RULES, failAt));
  }

  protected parseWords(): Expression {
    const { text, at, quoted, slack } = this.take("term") as Token & { kind: "term" };
    // `type:article|review` names two values of one field.
    const values = quoted ? [text] : text.split("|");
    return anyOf(values.map((value) => ({ kind: "term", text: value, at, quoted, slack })));
  }

  protected applyTag(tag: Tag, operand: Expression): Expression {
    const field = tag.tag.toLowerCase().replaceAll("-", "_");
    if (!FIELD_NAMES.includes(field)) {
      const advice = `${suggestChoice(field, FIELD_NAMES, "fields")} Put text with a colon in quotes.`;
      throw this.syntaxError(tag, `There is no field ${tag.tag}`, advice);
    }
    return mapTerms(operand, (term) => {
      if (term.field)
        throw this.syntaxError(tag, `${tag.raw} has another field inside it`, "Give each field its own value.");
      return { ...term, field };
    });
  }

  protected syntaxError(token: Token, problem: string, remedy: string): B2gError {
    return failAt(this.text, token.at, problem, remedy);
  }
}

const hasNot = (expression: Expression): boolean =>
  expression.kind === "not" || ("parts" in expression && expression.parts.some(hasNot));

function toWordCondition(words: Term | Near, text: string): Selection {
  const terms = listTerms(words);
  const { field } = terms.find((term) => term.field) ?? {};
  const fail = (term: Term, problem: string, remedy: string): B2gError => failAt(text, term.at, problem, remedy);
  if (hasNot(words)) throw fail(terms[0], "A proximity operator cannot take NOT", "Join the exclusion with AND NOT.");
  for (const term of terms) {
    if (term.field && (term.field !== field || !isTextField(field)))
      throw fail(term, "A proximity operator needs words of one field", "Write it as title:(peat NEAR/3 moss).");
    if (!/[\p{L}\p{N}]/u.test(term.text)) throw fail(term, `"${term.text}" holds no word`, "Remove it.");
    if (term.text.length > MAX_TERM_LENGTH || term.text.split(/[*?]/).length > MAX_WILDCARDS + 1) {
      const limits = `${MAX_TERM_LENGTH} characters and ${MAX_WILDCARDS} wildcards`;
      throw fail(term, "A word or phrase is too long", `The limit is ${limits}.`);
    }
  }
  return { kind: "words", fields: field ? [field as TextField] : UNFIELDED, words };
}

function toSelection(expression: Expression, text: string): Selection {
  if (expression.kind === "and" || expression.kind === "or" || expression.kind === "not")
    return { kind: expression.kind, parts: expression.parts.map((part) => toSelection(part, text)) };
  const term = expression as Term | Near;
  if (term.kind === "near" || !term.field || isTextField(term.field)) return toWordCondition(term, text);
  const value = term.text.trim();
  const condition = value ? VALUE_FIELDS[term.field](value) : "Give a value.";
  if (typeof condition === "string") throw failAt(text, term.at, `${term.field}: cannot be "${value}"`, condition);
  return condition;
}

/** Throws a usage error that points at the place. `notes` say where the text could be read in another way. */
export function parseWhere(text: string): { selection: Selection; notes: string[] } {
  if (text.length > MAX_LENGTH)
    throw failAt(
      text,
      MAX_LENGTH,
      "The expression is too long",
      `The limit is ${formatNumber(MAX_LENGTH)} characters.`,
    );
  const parser = new WhereParser(text);
  const expression = parser.parse();
  const extra = listTerms(expression).at(MAX_TERMS);
  if (extra) throw failAt(text, extra.at, "The expression has too many terms", `The limit is ${MAX_TERMS}.`);
  return { selection: toSelection(expression, text), notes: [...parser.notes] };
}
