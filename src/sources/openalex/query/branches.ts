import { chunked, groupBy } from "../../../domain/common/collections.js";
import { type B2gError, failure } from "../../../domain/common/errors.js";
import {
  anyOf,
  type Expression,
  leavesOf,
  needsTerm,
  not,
  type Scope,
} from "../../../domain/query/search/expression.js";
import { MOST_QUERIES } from "../limits.js";

/** What a clause tests. A request ANDs these; it cannot OR across them. */
export type Subject = Scope | "years" | "type" | "language";

export const tooManyQueries = (): B2gError =>
  failure(
    "QUERY_TOO_COMPLEX",
    `OpenAlex would need over ${MOST_QUERIES} searches for this equation. Shorten it, or seed it in parts.`,
  );

/** The engine reads `a OR NOT b` as `a NOT b`, so such a group cannot be sent as it is. */
function isSendable(expression: Expression): boolean {
  if (!("parts" in expression)) return true;
  return expression.parts.every((part) => isSendable(part) && (expression.kind === "and" || needsTerm(part)));
}

/** The one subject of an expression that can be sent whole. */
export function subjectOf(expression: Expression): Subject | undefined {
  const subjects = new Set(
    leavesOf(expression).map((leaf) => (leaf.kind === "term" ? (leaf.scope ?? "text") : leaf.kind)),
  );
  const [subject] = subjects;
  const isLimit = subject !== "text" && subject !== "title";
  return subjects.size === 1 && (isLimit || isSendable(expression)) ? subject : undefined;
}

function product(factors: Expression[][][]): Expression[][] {
  let branches: Expression[][] = [[]];
  for (const factor of factors) {
    if (branches.length * factor.length > MOST_QUERIES) throw tooManyQueries();
    branches = branches.flatMap((branch) => factor.map((clauses) => [...branch, ...clauses]));
  }
  return branches;
}

/** The expression as a union of branches, each a conjunction of clauses with one subject. Usually there is one. */
export function branchesOf(expression: Expression): Expression[][] {
  if (subjectOf(expression) || !("parts" in expression)) return [[expression]];
  if (expression.kind === "and") return product(expression.parts.map(branchesOf));
  if (expression.kind === "or") {
    const bySubject = groupBy(expression.parts, (part) => (needsTerm(part) ? subjectOf(part) : undefined) ?? part);
    return [...bySubject.values()].flatMap((parts) => branchesOf(anyOf(parts)));
  }
  const [inner] = expression.parts;
  if (!("parts" in inner)) return [[expression]];
  return branchesOf({ kind: inner.kind === "or" ? "and" : "or", parts: inner.parts.map(not) });
}

function widestGroup(expression: Expression): Extract<Expression, { kind: "and" | "or" }> | undefined {
  if (expression.kind !== "and" && expression.kind !== "or") return undefined;
  const groups = [
    ...(expression.kind === "or" ? [expression] : []),
    ...expression.parts.flatMap((part) => widestGroup(part) ?? []),
  ];
  return groups.toSorted((a, b) => leavesOf(b).length - leavesOf(a).length)[0];
}

/** About `count` expressions whose union is this one, from its widest OR group outside any NOT. */
export function splitUp(expression: Expression, count: number): Expression[] | undefined {
  const group = widestGroup(expression);
  if (!group) return undefined;

  const replaced = (part: Expression, piece: Expression): Expression => {
    if (part === group) return piece;
    return part.kind === "and" || part.kind === "or"
      ? { ...part, parts: part.parts.map((inner) => replaced(inner, piece)) }
      : part;
  };
  return chunked(group.parts, Math.ceil(group.parts.length / count)).map((piece) => replaced(expression, anyOf(piece)));
}
