// Only the tags that publishers put in titles: `p < 0.05` and `<script>` in a title are text.
const TYPOGRAPHIC_TAG =
  /<\/?(?:i|b|u|em|strong|sub|sup|inf|sc|scp|tt|italic|bold|(?:mml|jats):[a-z-]+(?: [^<>]{0,200})?)>/gi;
const BREAKING_TAG = /<\/?(?:br|p|h[1-6]|jats:(?:p|title|sec)) ?\/?>/gi;
const ABSTRACT_HEADING = /^<jats:title>abstract<\/jats:title>/i;
const ENTITY = /&(#\d{1,7}|#x[\da-f]{1,6}|[a-z]{2,6});/gi;
const NAMED = new Map(
  Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", ndash: "–", mdash: "—" }),
);
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to drop
const CONTROL = /[\u0000-\u0008\u000e-\u001f\u007f-\u009f\ufeff\ufffe\uffff]|\p{Surrogate}/gu;
const UNTIDY = /[^ -%'-;=-~]| {2}/;

function decodeEntity(entity: string, name: string): string {
  if (name[0] !== "#") return NAMED.get(name.toLowerCase()) ?? entity;
  const point = Number(name.replace("#", "0"));
  return point <= 0x10ffff ? String.fromCodePoint(point) : entity;
}

/** A source's text as one clean line: no typographic tags, entities or control characters. Empty is `undefined`. */
export function plainText(text: string): string | undefined {
  if (!UNTIDY.test(text)) return text.trim() || undefined;
  const line = text
    .replace(/&amp;(?=#?\w+;)/g, "&")
    .replace(ENTITY, decodeEntity)
    .replace(ABSTRACT_HEADING, "")
    .replace(BREAKING_TAG, " ")
    .replace(TYPOGRAPHIC_TAG, "")
    .replace(CONTROL, "")
    .replace(/\s+/g, " ");
  return line.normalize("NFC").trim() || undefined;
}
