import { type Expression, hasWildcard, splitWords, type Term } from "../../../domain/query/search/expression.js";

function renderTerm({ text, quoted, slack }: Term): string {
  const words = splitWords(text);
  const tail = slack === undefined ? "" : `~${slack}`;
  const isOperator = /^(AND|OR|NOT)$/.test(words[0]);
  if (words.length === 1 && (hasWildcard(text) || !(quoted || isOperator))) return words[0] + (quoted ? "" : tail);
  // OpenAlex rejects a pipe or a leading `!` even between quotes, and a backslash would escape the closing quote.
  return `"${text
    .replace(/[|!\\"“”]/g, " ")
    .replace(/\s+/g, " ")
    .trim()}"${tail}`;
}

/**
 * Writes an expression in OpenAlex's search syntax. Every group gets parentheses, so operator precedence does not
 * matter. With `tags`, title terms get `TI=`, so that the text can be read back as a complete equation.
 */
export function render(expression: Expression, { tags = false } = {}): string {
  const operand = (part: Expression): string =>
    "parts" in part && part.kind !== "not" ? `(${render(part, { tags })})` : render(part, { tags });
  switch (expression.kind) {
    case "term":
      return (tags && expression.scope === "title" ? "TI=" : "") + renderTerm(expression);
    case "not":
      return `NOT ${operand(expression.parts[0])}`;
    case "near":
      return expression.parts.map(operand).join(` ${expression.operator} `);
    case "or":
      return expression.parts.map(operand).join(" OR ");
    case "and": {
      // NOT clauses go last, because OpenAlex does not read a leading NOT as an exclusion.
      const parts = expression.parts.toSorted((a, b) => Number(a.kind === "not") - Number(b.kind === "not"));
      return parts.map(operand).join(expression.bare ? " " : " AND ");
    }
    case "years":
      return expression.from !== undefined && expression.to !== undefined
        ? `PY=${expression.from}-${expression.to}`
        : `PY${expression.to === undefined ? ">=" : "<="}${expression.from ?? expression.to}`;
    default:
      return `${expression.kind === "type" ? "DT" : "LA"}=${expression.value}`;
  }
}
