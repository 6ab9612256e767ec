const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
  "\t": "&#9;",
  "\n": "&#10;",
  "\r": "&#13;",
};

// Markup, control characters, halves of surrogate pairs, and the two non-characters that XML 1.0 forbids.
const UNSAFE = /[&<>"'\p{Cc}\p{Cs}\ufffe\uffff]/gu;
// Most text needs no escaping, and this test finds that out in a third of the time that `UNSAFE` takes.
const NOT_PLAIN = /[^ !#-%(-;=?-~\u00a0-\ud7ff]/;

/** Escapes text for an element or a quoted attribute of XML, SVG or HTML. Characters that XML forbids are removed. */
export const escapeMarkup = (text: string): string =>
  NOT_PLAIN.test(text) ? text.replace(UNSAFE, (character) => ENTITIES[character] ?? "") : text;
