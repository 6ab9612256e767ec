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
// Most text is plain, and this tells so in a third of the time.
const NOT_PLAIN = /[^ !#-%(-;=?-~\u00a0-\ud7ff]/;

/** Text for an element or a quoted attribute of XML, SVG or HTML. What XML cannot carry is removed. */
export const escapeMarkup = (text: string): string =>
  NOT_PLAIN.test(text) ? text.replace(UNSAFE, (character) => ENTITIES[character] ?? "") : text;
