// Splits a search that OpenAlex cannot run as one query into branches: smaller searches whose results are combined.
import { groupBy, splitIntoChunks } from "../../../domain/common/collections.js";
import { type B2gError, subcodeError } from "../../../domain/common/errors.js";
import {
  anyOf,
  type Expression,
  listLeaves,
  needsTerm,
  not,
  type SearchScope,
} from "../../../domain/query/search/expression.js";
import { MOST_QUERIES } from "../limits.js";

/** The field that a clause tests. One query can combine different fields with AND, but not with OR. */
export type ClauseField = SearchScope | "years" | "type" | "language";

export const tooManyQueriesError = (): B2gError =>
  subcodeError(
    "QUERY_TOO_COMPLEX",
    `OpenAlex would need over ${MOST_QUERIES} searches for this equation. Shorten it, or seed it in parts.`,
  );

/** OpenAlex reads `a OR NOT b` as `a NOT b`, so an expression with such a group cannot be sent unchanged. */
function isSendable(expression: Expression): boolean {
  if (!("parts" in expression)) return true;
  return expression.parts.every((part) => isSendable(part) && (expression.kind === "and" || needsTerm(part)));
}

/** The single field that an expression tests. Returns undefined if it tests several, or cannot be sent unchanged. */
export function findSingleField(expression: Expression): ClauseField | undefined {
  const fields = new Set(
    listLeaves(expression).map((leaf) => (leaf.kind === "term" ? (leaf.scope ?? "text") : leaf.kind)),
  );
  const [field] = fields;
  const isLimit = field !== "text" && field !== "title";
  return fields.size === 1 && (isLimit || isSendable(expression)) ? field : undefined;
}

/** Distributes AND over OR: every way of taking one branch from each factor. */
function crossProduct(factors: Expression[][][]): Expression[][] {
  let branches: Expression[][] = [[]];
  for (const factor of factors) {
    if (branches.length * factor.length > MOST_QUERIES) throw tooManyQueriesError();
    branches = branches.flatMap((branch) => factor.map((clauses) => [...branch, ...clauses]));
  }
  return branches;
}

/**
 * Rewrites the expression as an OR of branches. A branch is an AND of clauses, each of which tests one field. Most
 * searches have one branch.
 */
export function splitIntoBranches(expression: Expression): Expression[][] {
  if (findSingleField(expression) || !("parts" in expression)) return [[expression]];
  if (expression.kind === "and") return crossProduct(expression.parts.map(splitIntoBranches));
  if (expression.kind === "or") {
    const byField = groupBy(expression.parts, (part) => (needsTerm(part) ? findSingleField(part) : undefined) ?? part);
    return [...byField.values()].flatMap((parts) => splitIntoBranches(anyOf(parts)));
  }
  const [inner] = expression.parts;
  if (!("parts" in inner)) return [[expression]];
  return splitIntoBranches({ kind: inner.kind === "or" ? "and" : "or", parts: inner.parts.map(not) });
}

function findLargestOrGroup(expression: Expression): Extract<Expression, { kind: "and" | "or" }> | undefined {
  if (expression.kind !== "and" && expression.kind !== "or") return undefined;
  const groups = [
    ...(expression.kind === "or" ? [expression] : []),
    ...expression.parts.flatMap((part) => findLargestOrGroup(part) ?? []),
  ];
  return groups.toSorted((a, b) => listLeaves(b).length - listLeaves(a).length)[0];
}

/**
 * Splits the largest OR group that is not under a NOT, giving about `count` expressions that together match the same
 * works. Returns undefined if there is no such group.
 */
export function splitLargestOrGroup(expression: Expression, count: number): Expression[] | undefined {
  const group = findLargestOrGroup(expression);
  if (!group) return undefined;

  const replaceGroup = (part: Expression, piece: Expression): Expression => {
    if (part === group) return piece;
    return part.kind === "and" || part.kind === "or"
      ? { ...part, parts: part.parts.map((inner) => replaceGroup(inner, piece)) }
      : part;
  };
  return splitIntoChunks(group.parts, Math.ceil(group.parts.length / count)).map((piece) =>
    replaceGroup(expression, anyOf(piece)),
  );
}
