import type { B2gError } from "../../common/errors.js";
import { allOf, anyOf, type Expression, listLeaves, needsTerm, not } from "./expression.js";
import type { Token } from "./tokens.js";

const MAX_NESTING = 100;
const STARTS_OPERAND = new Set<Token["kind"]>(["(", "not", "term", "prefix", "refinement", "limit"]);

export type Tag = Extract<Token, { tag: string }>;

/**
 * A recursive-descent parser for the operators that `seed --equation` and `--where` share. Precedence, highest first:
 * field tags, proximity operators, NOT, AND (written or implied), OR.
 */
export abstract class OperatorParser {
  readonly notes = new Set<string>();
  protected next = 0;
  private depth = 0;

  constructor(protected readonly tokens: Token[]) {}

  /** Parses the term at hand, with any words after it that belong to it, up to `maxWords`. */
  protected abstract parseWords(maxWords: number): Expression;
  protected abstract applyTag(tag: Tag, operand: Expression): Expression;
  protected abstract syntaxError(token: Token, problem: string, remedy: string): B2gError;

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

  protected peek(): Token {
    return this.tokens[this.next];
  }

  protected take<Kind extends Token["kind"]>(kind: Kind): (Token & { kind: Kind }) | undefined {
    const token = this.peek();
    if (token.kind !== kind) return undefined;
    this.next++;
    if (token.note) this.notes.add(token.note);
    return token as Token & { kind: Kind };
  }
}
