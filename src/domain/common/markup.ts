import { decodeHTMLStrict } from "entities/decode";

// Only the tags that publishers use are removed. Anything else, such as `p < 0.05` or `<script>`, stays as text.
const TYPOGRAPHIC_TAG =
  /<\/?(?:i|b|u|em|strong|sub|sup|inf|sc|scp|tt|italic|bold|(?:mml|jats):[a-z-]+(?: [^<>]{0,200})?)>/gi;
const BREAKING_TAG = /<\/?(?:br|p|h[1-6]|jats:(?:p|title|sec)) ?\/?>/gi;
const ABSTRACT_HEADING = /^<jats:title>abstract<\/jats:title>/i;
/** Entity names are case-sensitive, but changing the case of a title also changes them: `R&Amp;D`, `&NBSP;`. */
const COMMON_ENTITY = /&(?:amp|lt|gt|quot|apos|nbsp|ndash|mdash);/gi;
/** Some programs write a character as the two halves of its UTF-16 pair, which HTML would turn into two U+FFFD. */
const SURROGATE_ENTITY = /&#(5[5-7]\d{3}|xd[89a-f][\da-f]{2});/gi;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to drop
const CONTROL = /[\u0000-\u0008\u000e-\u001f\u007f-\u009f\ufeff\ufffe\uffff]|\p{Surrogate}/gu;
/** Matches `&`, `<`, a double space, or anything but printable ASCII. Most text has none, and needs only trimming. */
const NEEDS_CLEANING = /[^ -%'-;=-~]| {2}/;

/** Also decodes entities that were escaped twice, such as `&amp;lt;`. */
const decodeEntities = (text: string): string =>
  decodeHTMLStrict(
    text
      .replace(/&amp;(?=#?\w+;)/g, "&")
      .replace(COMMON_ENTITY, (entity) => entity.toLowerCase())
      .replace(SURROGATE_ENTITY, (_, number) => String.fromCharCode(Number(`0${number}`))),
  );

/** Cleans a source's text to one line without tags, entities or control characters. Returns `undefined` if it is empty. */
export function toPlainText(text: string): string | undefined {
  if (!NEEDS_CLEANING.test(text)) return text.trim() || undefined;
  const line = decodeEntities(text)
    .replace(ABSTRACT_HEADING, "")
    .replace(BREAKING_TAG, " ")
    .replace(TYPOGRAPHIC_TAG, "")
    .replace(CONTROL, "")
    .replace(/\s+/g, " ");
  return line.normalize("NFC").trim() || undefined;
}
