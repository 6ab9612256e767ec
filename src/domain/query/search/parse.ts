import { type B2gError, dataError } from "../../common/errors.js";
import { allOf, anyOf, type Equation, type Expression, listTerms, mapTerms, needsTerm, not } from "./expression.js";
import { findField, type LimitField } from "./fields.js";
import { OperatorParser, type Tag } from "./operators.js";
import { expandTerm, notePunctuation } from "./spelling.js";
import { syntaxErrorAt } from "./syntax-error.js";
import { isOvid, type Token, tokenize } from "./tokens.js";

/** Parses an equation, with the field tags and the spellings of the databases. */
class EquationParser extends OperatorParser {
  private readonly ovid: boolean;

  constructor(private readonly text: string) {
    super(tokenize(text));
    this.ovid = isOvid(text);
  }

  protected syntaxError(token: Token, problem: string, remedy: string): B2gError {
    return syntaxErrorAt(this.text, token.at, problem, remedy);
  }

  /** Parses a quoted phrase or a run of plain words. In PubMed and Ovid syntax, such a run is a phrase too. */
  protected parseWords(maxWords: number): Expression {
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

  protected applyTag(tag: Tag, operand: Expression): Expression {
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
}

/** Exclusions and years that come from flags and apply to the whole equation. */
export type EquationLimits = { exclude?: readonly string[]; minYear?: number; maxYear?: number };

/** Parses an equation in the syntax of Web of Science, Scopus, PubMed, Ovid or Cochrane. */
export function parseEquation(text: string, { exclude = [], minYear, maxYear }: EquationLimits = {}): Equation {
  if (text.trim() === "") throw dataError("The equation is empty. Give at least one word to search for.");
  const parser = new EquationParser(text);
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
