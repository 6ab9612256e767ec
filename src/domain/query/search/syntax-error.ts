import { type B2gError, dataError } from "../../common/errors.js";

const CONTEXT = 36;

/** Two lines that show `text` around the offset `at`, with a mark under that place. */
export function pointAt(text: string, at: number): string {
  const before = (at > CONTEXT ? "…" : "") + text.slice(Math.max(0, at - CONTEXT), at);
  const after = text.slice(at, at + CONTEXT) + (text.length > at + CONTEXT ? "…" : "");
  return `  ${(before + after).replace(/[\s\p{Cc}]/gu, " ")}\n  ${" ".repeat(before.length)}^`;
}

/** Creates an error that points to the offset `at` in the equation. `data.position` counts characters from 1. */
export function syntaxErrorAt(equation: string, at: number | undefined, problem: string, remedy: string): B2gError {
  if (at === undefined) return dataError(`${problem}. ${remedy}`);
  return dataError(`${problem}, at character ${at + 1} of the equation. ${remedy}\n${pointAt(equation, at)}`, {
    data: { position: at + 1 },
  });
}
