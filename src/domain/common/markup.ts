import { decodeHTMLStrict } from "entities/decode";
import { spellOutFormulas } from "./formulas.js";

// Only the tags that publishers use are removed. Anything else, such as `p < 0.05` or `<script>`, stays as text.
const ATTRIBUTES = String.raw`(?:\s{1,9}[\w:-]{1,40} ?= ?(?:"[^"<>]{0,2000}"|'[^'<>]{0,2000}'|[^\s"'<>]{1,2000})){0,20}\s{0,9}/?`;
const matchTags = (names: string): RegExp => new RegExp(`</?(${names})${ATTRIBUTES}>`, "gi");
const TYPOGRAPHIC_TAG = matchTags("i|b|u|em|strong|sub|sup|inf|sc|scp|tt|italic|bold|(?:mml|jats|ce|ns\\d):[a-z-]+");
const BREAKING_TAG = matchTags("br|p|h[1-6]|abstracttext|(?:jats|ce|ns\\d):(?:p|para|title|sec|list-item)");
/** A title may be about one of these elements, so a tag is removed only if it has attributes or is one of a pair. */
const OTHER_INLINE_TAG = matchTags(
  "span|font|a|small|big|underline|emphasis|su(?:b|per)script|monospace|ext-link|uri|xref|named-content|styled-content|" +
    "(?:inline-)?formula|tex(?:-math)?|math|m(?:i|n|o|row|text|sub|sup|subsup|style)|semantics",
);
const OTHER_BLOCK_TAG = matchTags(
  "div|sec|section|title|abstract|para|list|list-item|[uo]l|li|table|tbody|t[rdh]|blockquote|copyrightinformation",
);
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour and cursor codes, and its links
const TERMINAL_CODE = /(?:\u001b\[|\u009b)[0-?]{0,40}[ -/]?[@-~]|\u001b\][^\u0007\u001b]{0,2000}(?:\u0007|\u001b\\)/g;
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
export const decodeEntities = (text: string): string =>
  !text.includes("&")
    ? text
    : decodeHTMLStrict(
        text
          .replace(/&amp;(?=#?\w+;)/g, "&")
          // The ACM Digital Library writes the decimal code of `&` as if it were hexadecimal, which would give an 8.
          .replaceAll("&#x38;", "&amp;")
          .replace(COMMON_ENTITY, (entity) => entity.toLowerCase())
          .replace(SURROGATE_ENTITY, (_, number) => String.fromCharCode(Number(`0${number}`))),
      );

function removePairedTags(text: string, pattern: RegExp, replacement: string): string {
  const closed = new Set(text.toLowerCase().match(/(?<=<\/)[a-z-]+/g));
  return text.replace(pattern, (tag, name: string) =>
    tag.includes("=") || closed.has(name.toLowerCase()) ? replacement : tag,
  );
}

function removeTags(text: string): string {
  if (!text.includes("<")) return text;
  const plain = spellOutFormulas(text)
    .replace(ABSTRACT_HEADING, "")
    .replace(BREAKING_TAG, " ")
    .replace(TYPOGRAPHIC_TAG, "");
  return removePairedTags(removePairedTags(plain, OTHER_BLOCK_TAG, " "), OTHER_INLINE_TAG, "");
}

/**
 * Cleans a source's text to one line without tags, entities or control characters. Returns `undefined` if it is empty.
 */
export function toPlainText(text: string): string | undefined {
  if (!NEEDS_CLEANING.test(text)) return text.trim() || undefined;
  const line = removeTags(decodeEntities(text)).replace(TERMINAL_CODE, "").replace(CONTROL, "").replace(/\s+/g, " ");
  return line.normalize("NFC").trim() || undefined;
}
