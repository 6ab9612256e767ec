import { type B2gError, dataError } from "../../common/errors.js";

const CONTEXT = 36;

/** Creates an error that points to the offset `at` in the equation. `data.position` counts characters from 1. */
export function syntaxErrorAt(equation: string, at: number | undefined, problem: string, remedy: string): B2gError {
  if (at === undefined) return dataError(`${problem}. ${remedy}`);
  const before = (at > CONTEXT ? "…" : "") + equation.slice(Math.max(0, at - CONTEXT), at);
  const after = equation.slice(at, at + CONTEXT) + (equation.length > at + CONTEXT ? "…" : "");
  const excerpt = `  ${(before + after).replace(/[\s\p{Cc}]/gu, " ")}\n  ${" ".repeat(before.length)}^`;
  return dataError(`${problem}, at character ${at + 1} of the equation. ${remedy}\n${excerpt}`, {
    data: { position: at + 1 },
  });
}
