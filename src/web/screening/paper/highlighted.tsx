import type { ComponentChild, VNode } from "preact";
import { unaccent } from "../../../domain/common/text.js";
import type { Protocol } from "../../../domain/screening/protocol.js";

/** A letter or digit of the scripts that put spaces between words. In others, a term may start anywhere. */
const LETTER = String.raw`[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{N}]`;

/** Removes accents one character for one, so that a match has the same position in the original text. */
const toPlainLetters = (text: string): string =>
  text.replace(/[^ -~]/g, (letter) => (unaccent(letter).length === 1 ? unaccent(letter) : letter));

const toPattern = (term: string): string =>
  toPlainLetters(term.trim())
    .replace(/[\\^$.+?()[\]{}|/]/g, "\\$&")
    .replace(/[\s-]+/g, String.raw`[\s\u2010-\u2015\-]+`)
    .replace(/\*+/g, String.raw`[\p{L}\p{N}]*`);

/** Marks the protocol's terms in a text, as whole words and whatever their case and accents. The longest term wins. */
export function Highlighted({ text, terms }: { text: string; terms: Protocol["highlight"] }): VNode {
  const all = (["exclude", "include"] as const)
    .flatMap((kind) => terms[kind].filter((term) => /[^\s*-]/.test(term)).map((term) => ({ kind, term })))
    .sort((a, b) => b.term.length - a.term.length);
  if (all.length === 0) return <>{text}</>;
  const choices = all.map(({ term }) => `(${toPattern(term)})`).join("|");
  const parts: ComponentChild[] = [];
  let end = 0;
  for (const match of toPlainLetters(text).matchAll(new RegExp(`(?<!${LETTER})(?:${choices})(?!${LETTER})`, "giu"))) {
    const { kind } = all[match.slice(1).findIndex((group) => group !== undefined)];
    parts.push(text.slice(end, match.index));
    end = match.index + match[0].length;
    parts.push(<mark class={kind}>{text.slice(match.index, end)}</mark>);
  }
  return (
    <>
      {parts}
      {text.slice(end)}
    </>
  );
}
