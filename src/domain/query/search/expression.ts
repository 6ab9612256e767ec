// The syntax tree of a search equation, with functions to build and traverse it.

/** The fields that a term is searched in. `text` means the title and the abstract. */
export type SearchScope = "title" | "text";

/** A word or a phrase. `*` matches any number of letters and `?` matches one. */
export type Term = {
  kind: "term";
  text: string;
  /** The term's offset in the equation, for error messages. Absent for a term that came from a flag. */
  at?: number;
  quoted?: boolean;
  /** Set by a field tag. The default is `text`. */
  scope?: SearchScope;
  /** In `--where`, the name of the field that it stands under. */
  field?: string;
  /** The `n` of `~n`: how far the words of a phrase may move, or how many edits a single word may have. */
  slack?: number;
};

/** A proximity search: at most `gap` words lie between the two parts. */
export type Near = { kind: "near"; parts: [Expression, Expression]; gap: number; ordered: boolean; operator: string };
export type Years = { kind: "years"; from?: number; to?: number };
export type Facet = { kind: "type" | "language"; value: string };
/** An AND or OR of several parts. `bare` marks words that were typed side by side, with no operator. */
export type Group = { kind: "and" | "or"; parts: Expression[]; bare?: true };
export type Not = { kind: "not"; parts: [Expression] };

export type Expression = Term | Near | Years | Facet | Group | Not;

export type Equation = {
  text: string;
  expression: Expression;
  /** Messages for the user, one for each part of the text that was not interpreted literally. */
  notes: string[];
};

function group(kind: Group["kind"], parts: readonly Expression[]): Expression {
  const flat = parts.flatMap((part) => (part.kind === kind && !part.bare ? part.parts : [part]));
  return flat.length === 1 ? flat[0] : { kind, parts: flat };
}

export const allOf = (parts: readonly Expression[]): Expression => group("and", parts);
export const anyOf = (parts: readonly Expression[]): Expression => group("or", parts);
export const not = (part: Expression): Expression =>
  part.kind === "not" ? part.parts[0] : { kind: "not", parts: [part] };

export const listLeaves = (expression: Expression): (Term | Years | Facet)[] =>
  "parts" in expression ? expression.parts.flatMap(listLeaves) : [expression];

export const listTerms = (expression: Expression): Term[] =>
  listLeaves(expression).filter((leaf) => leaf.kind === "term");

export function mapTerms(expression: Expression, replace: (term: Term) => Expression): Expression {
  if (expression.kind === "term") return replace(expression);
  if (!("parts" in expression)) return expression;
  return { ...expression, parts: expression.parts.map((part) => mapTerms(part, replace)) } as Expression;
}

export const splitWords = (text: string): string[] => text.match(/[\p{L}\p{N}\p{M}*?]+/gu) ?? [];
export const hasWildcard = (text: string): boolean => /[*?]/.test(text);

/** Whether every match must contain one of the terms. False for `NOT a` and `a OR PY=2020`. */
export function needsTerm(expression: Expression): boolean {
  if (expression.kind === "or") return expression.parts.every(needsTerm);
  if (expression.kind === "and" || expression.kind === "near") return expression.parts.some(needsTerm);
  return expression.kind === "term";
}
