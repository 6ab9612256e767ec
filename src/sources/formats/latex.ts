import unicode from "@citation-js/plugin-bibtex/lib/input/unicode.json";

const SPACING = { "\\": " ", ",": " ", ";": " ", "-": "", "/": "", "!": "", par: " ", quad: " " };
const MORE_SYMBOLS = {
  aa: "å",
  AA: "Å",
  dots: "…",
  ldots: "…",
  pm: "±",
  times: "×",
  sim: "∼",
  leq: "≤",
  geq: "≥",
  le: "≤",
  ge: "≥",
  approx: "≈",
  infty: "∞",
  circ: "°",
  cdot: "·",
  S: "§",
};
const ACCENTS = new Map(Object.entries(unicode.diacritics));
const SYMBOLS = new Map(Object.entries({ ...unicode.mathCommands, ...unicode.commands, ...SPACING, ...MORE_SYMBOLS }));
const LIGATURES = new Map(Object.entries({ "---": "—", "--": "–", "``": "“", "''": "”", "~": " " }));
const FONT_SWITCH = /^(?:em|it|bf|sc|rm|sf|tt|sl|relax|protect|(?:it|sc|sl|up)shape|bfseries)$/;

const ACCENTED =
  /\\(?:([`'^~=."])|([urHvbdckt]|textcommabelow)(?![a-zA-Z])) ?(?:\{ ?(\\[a-zA-Z]{1,2}|\p{L}{1,2}) ?\}|(\\[ij](?![a-zA-Z]) ?|\p{L}))/gu;
// A tilde is a space only between words: databases write `~5 m` for "about".
const TOKEN = /\\([a-zA-Z]+)( ?)(?=(\{[^}])?)|\\(.)|---?|``|''|(?<=[\p{L}.])~(?=\S)|[{}]/gsu;
// `$5 to $10` is not mathematics.
const MATHEMATICS = /(?<!\\)\$(?!\s)([^$]{1,200})(?<![\s\\])\$(?!\d)/g;

function replaceAccent(_: string, mark?: string, name?: string, braced?: string, bare?: string): string {
  const base = (braced ?? bare ?? "").trim();
  const letters = /^\\[ij]$/.test(base) ? base[1] : (SYMBOLS.get(base.startsWith("\\") ? base.slice(1) : "") ?? base);
  return letters[0] + ACCENTS.get(mark ?? name ?? "") + letters.slice(1);
}

function replaceToken(token: string, name?: string, space?: string, argument?: string, sign?: string): string {
  if (sign !== undefined) return SYMBOLS.get(sign) ?? sign;
  if (name === undefined) return LIGATURES.get(token) ?? "";
  // For an unknown command, keep its argument. If it has no argument, keep its name.
  return SYMBOLS.get(name) ?? (argument || FONT_SWITCH.test(name) ? "" : name + space);
}

/** Converts the LaTeX in a BibTeX value to plain text. Unknown commands are kept as text, so this never fails. */
export const fromLatex = (value: string): string =>
  value
    .replace(MATHEMATICS, (_, formula: string) => `{${formula.replace(/(?<!\\)[_^]/g, "")}}`)
    .replace(ACCENTED, replaceAccent)
    .replace(TOKEN, replaceToken)
    .normalize("NFC");

/** Converts a DOI or URL, in which only escapes and braces are markup: `10.5555/a{[}1]\_b--c`. */
export const fromVerbatim = (value: string): string =>
  value.replace(
    /\\url(?=\{)|\\(text[a-z]+) ?|\\{1,2}([_&%#$~{}])|[{}]/g,
    (_, name?: string, sign?: string) => sign ?? SYMBOLS.get(name ?? "") ?? "",
  );
