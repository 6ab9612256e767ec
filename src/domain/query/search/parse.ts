import { type B2gError, dataError } from "../../common/errors.js";
import {
  allOf,
  anyOf,
  type Equation,
  type Expression,
  listLeaves,
  listTerms,
  mapTerms,
  needsTerm,
  not,
} from "./expression.js";
import { findField, type LimitField } from "./fields.js";
import { expandTerm, notePunctuation } from "./spelling.js";
import { syntaxErrorAt } from "./syntax-error.js";
import { isOvid, type Token, tokenize } from "./tokens.js";

const MAX_NESTING = 100;
const STARTS_OPERAND = new Set<Token["kind"]>(["(", "not", "term", "prefix", "refinement", "limit"]);

type Tag = Extract<Token, { tag: string }>;

/**
 * A recursive-descent parser for search equations. Precedence, highest first: field tags, proximity operators, NOT, AND
 * (written or implied), OR.
 */
class Parser {
  readonly notes = new Set<string>();
  private readonly tokens: Token[];
  private readonly ovid: boolean;
  private next = 0;
  private depth = 0;

  constructor(private readonly text: string) {
    this.tokens = tokenize(text);
    this.ovid = isOvid(text);
  }

  parse(): Expression {
    const expression = this.parseOr();
    const extra = this.peek();
    if (extra.kind === ")")
      throw this.syntaxError(extra, "A closing parenthesis has no opening one", "Remove it or add one.");
    if (extra.kind !== "end")
      throw this.syntaxError(extra, `Unexpected ${extra.raw}`, "Remove it, or put it in quotes.");
    return expression;
  }

  private parseOr(): Expression {
    const sides = [this.parseAnd()];
    while (this.take("or")) sides.push(this.parseAnd());
    if (sides.length > 1 && sides.some((side) => side.length > 1)) {
      this.notes.add("AND and OR stand together without parentheses: AND and NOT were applied first, then OR.");
    }
    return anyOf(sides.map(allOf));
  }

  private parseAnd(): Expression[] {
    const parts = [this.parseNot()];
    while (this.take("and") || STARTS_OPERAND.has(this.peek().kind)) parts.push(this.parseNot());
    return parts;
  }

  private parseNot(): Expression {
    let negated = false;
    while (this.take("not")) negated = !negated;
    // `NOT a b` excludes `a` alone, as in every database.
    return negated ? not(this.parseProximity(1)) : this.parseProximity(Number.POSITIVE_INFINITY);
  }

  private parseProximity(maxWords: number): Expression {
    let left = this.parseOperand(maxWords);
    for (let links = 0, near = this.take("near"); near; near = this.take("near")) {
      if (++links > MAX_NESTING) throw this.syntaxError(near, "Too many proximity operators in a row", "Use AND.");
      const parts: [Expression, Expression] = [left, this.parseOperand(1)];
      if (!parts.every(needsTerm) || parts.flatMap(listLeaves).some((leaf) => leaf.kind !== "term")) {
        throw this.syntaxError(near, `${near.raw} needs words on both sides`, "Join limits and exclusions with AND.");
      }
      left = { kind: "near", parts, gap: near.gap, ordered: near.ordered, operator: near.raw };
    }
    return left;
  }

  private parseOperand(maxWords: number): Expression {
    const start = this.peek();
    if (++this.depth > MAX_NESTING) throw this.syntaxError(start, "The groups are nested too deeply", "Flatten them.");
    const operand = this.parseUntagged(maxWords);
    this.depth--;
    const suffix = this.take("suffix");
    return suffix ? this.applyTag(suffix, operand) : operand;
  }

  private parseUntagged(maxWords: number): Expression {
    const token = this.peek();
    if (token.kind === "term") return this.parseWords(maxWords);
    if (!STARTS_OPERAND.has(token.kind) || token.kind === "not") {
      const place = token.kind === "end" ? "at the end" : `before ${token.raw}`;
      throw this.syntaxError(
        token,
        `A term is missing ${place}`,
        "Add one, or put an operator that is meant as a word in quotes.",
      );
    }
    this.next++;
    if (token.kind === "limit") return token.expression;
    if (token.kind === "prefix") return this.applyTag(token, this.parseOperand(Number.POSITIVE_INFINITY));
    if (token.kind === "refinement") {
      const limit = this.applyTag(token, { kind: "term", text: token.value, at: token.at });
      return token.excluded ? not(limit) : limit;
    }
    const inner = this.parseOr();
    if (this.take(")")) return inner;
    const stray = this.peek();
    if (stray.kind === "end") throw this.syntaxError(token, "A parenthesis is never closed", "Close it or remove it.");
    throw this.syntaxError(stray, `Unexpected ${stray.raw}`, "Remove it, or put it in quotes.");
  }

  /** Parses a quoted phrase or a run of plain words. In PubMed and Ovid syntax, such a run is a phrase too. */
  private parseWords(maxWords: number): Expression {
    const first = this.peek() as Extract<Token, { kind: "term" }>;
    const isWord = (token: Token): boolean => token.kind === "term" && !token.quoted && token.slack === undefined;
    let end = this.next;
    while (isWord(this.tokens[end])) end++;
    const asPhrase = this.ovid || this.tokens[end].kind === "suffix";
    const free = end - this.next - (this.tokens[end].kind === "near" ? 1 : 0);
    const count = Math.max(1, asPhrase ? end - this.next : Math.min(maxWords, free));
    const run = Array.from({ length: count }, () => this.take("term") ?? first);
    const joined = { ...first, text: run.map((token) => token.text).join(" "), quoted: first.quoted || count > 1 };
    if (asPhrase && count > 1) this.notes.add(`Read ${joined.text} as a phrase.`);
    if (this.ovid && joined.text.endsWith("/")) throw this.unsupported(first, `The subject heading ${joined.text}`);
    const parts = (asPhrase ? [joined] : run).flatMap(
      ({ text, at, quoted, slack }) =>
        expandTerm({ kind: "term", text, at, quoted, slack }, this.ovid, this.notes) ?? [],
    );
    if (parts.length === 0) throw this.syntaxError(first, `${first.raw} holds no word`, "Remove it.");
    return parts.length === 1 ? parts[0] : { kind: "and", parts, bare: true };
  }

  private applyTag(tag: Tag, operand: Expression): Expression {
    const field = findField(tag.tag);
    if (!field) throw this.unsupported(tag, `The field ${tag.tag}`);
    if ("read" in field) return this.toLimit(field, operand);
    if (field.note) this.notes.add(`${tag.raw.trim()} ${field.note}.`);
    return mapTerms(operand, (term) => ({ ...term, scope: term.scope ?? field.scope }));
  }

  /** Reinterprets the operand of `PY=`, `DT=` or `LA=`, which was parsed as search words, as that field's values. */
  private toLimit(field: LimitField, operand: Expression): Expression {
    if (operand.kind === "or") return anyOf(operand.parts.map((part) => this.toLimit(field, part)));
    const terms = listTerms(operand);
    const value = terms.map((term) => term.text).join(/^\d+$/.test(terms[0]?.text ?? "") ? "-" : " ");
    const limit = operand.kind === "term" || (operand.kind === "and" && operand.bare) ? field.read(value) : undefined;
    if (!limit)
      throw syntaxErrorAt(this.text, terms[0]?.at, `Cannot read the limit ${value}`, `Give ${field.expects}.`);
    return limit;
  }

  private unsupported(token: Token, what: string): B2gError {
    const remedy = "Search titles (TI=) or titles and abstracts (TS=), limit by PY=, DT= or LA=, or use --native.";
    return this.syntaxError(token, `${what} cannot be searched`, remedy);
  }

  private peek(): Token {
    return this.tokens[this.next];
  }

  private take<Kind extends Token["kind"]>(kind: Kind): (Token & { kind: Kind }) | undefined {
    const token = this.peek();
    if (token.kind !== kind) return undefined;
    this.next++;
    if (token.note) this.notes.add(token.note);
    return token as Token & { kind: Kind };
  }

  private syntaxError(token: Token, problem: string, remedy: string): B2gError {
    return syntaxErrorAt(this.text, token.at, problem, remedy);
  }
}

/** Exclusions and years that come from flags and apply to the whole equation. */
export type EquationLimits = { exclude?: readonly string[]; minYear?: number; maxYear?: number };

/** Parses an equation in the syntax of Web of Science, Scopus, PubMed, Ovid or Cochrane. */
export function parseEquation(text: string, { exclude = [], minYear, maxYear }: EquationLimits = {}): Equation {
  if (text.trim() === "") throw dataError("The equation is empty. Give at least one word to search for.");
  const parser = new Parser(text);
  const parts = [parser.parse()];
  if (!needsTerm(parts[0])) {
    throw dataError(
      "The equation would match works that hold none of its terms. Join each NOT and each limit to a term with AND.",
    );
  }
  for (const phrase of exclude) {
    const term = expandTerm({ kind: "term", text: phrase.replace(/["“”]/g, " "), quoted: true }, false, parser.notes);
    if (!term) throw dataError(`The exclusion "${phrase}" holds no word. Remove it.`);
    parts.push(not(term));
  }
  if (minYear !== undefined || maxYear !== undefined) parts.push({ kind: "years", from: minYear, to: maxYear });
  const expression = allOf(parts);
  return { text, expression, notes: [...parser.notes, ...notePunctuation(expression)] };
}
