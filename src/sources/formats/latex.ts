import unicode from "@citation-js/plugin-bibtex/lib/input/unicode.json";
import { distinct } from "../../domain/common/collections.js";
import { formatFraction, formatRoot } from "../../domain/common/formulas.js";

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
const MATHEMATICS = /(?<!\\)\$(?!\s)([^$]{1,400})(?<![\s\\])\$(?!\d)/g;

const ARGUMENT = String.raw` ?(\{(?:[^{}]|\{[^{}]{0,80}\}){0,80}\}|\w)`;
const FRACTION = new RegExp(String.raw`\\(?:[dtcs]|nice|text)?frac${ARGUMENT}${ARGUMENT}`, "g");
const BINOMIAL = new RegExp(String.raw`\\[dt]?binom${ARGUMENT}${ARGUMENT}`, "g");
const ROOT = new RegExp(String.raw`\\sqrt(?:\[(\w{1,3})\])?${ARGUMENT}`, "g");
/** A power of a number, as in `$10^{3}$`, `10$^3$` and `10\textsuperscript{3}`, but not `1$^{st}$` or `5$^\circ$`. */
const POWER = /(?<=[\d)]\}?\$?(?:\{\})?)(?:\^|\\textsuperscript)(?=\{?(?:[-+]?\d|[a-z](?![a-z]))|\{\\[a-z]?frac)/g;

const unbrace = (argument: string): string => argument.replace(/^\{(.*)\}$/s, "$1").trim();

/** Writes fractions, powers and roots with signs. Without their markup they would read as other numbers. */
function spellOutFormulas(value: string): string {
  const spellOut = (text: string): string =>
    text
      .replace(ROOT, (_, degree: string | undefined, term: string) =>
        degree ? `(${unbrace(term)})\\textasciicircum{}(1/${degree})` : formatRoot(unbrace(term)),
      )
      .replace(BINOMIAL, (_, n: string, k: string) => `C(${unbrace(n)}, ${unbrace(k)})`)
      .replace(FRACTION, (_, above: string, below: string, at: number, whole: string) => {
        const isAfterNumber = /\d\$?$/.test(whole.slice(Math.max(at - 2, 0), at));
        return `{${isAfterNumber ? " " : ""}${formatFraction(unbrace(above), unbrace(below))}}`;
      });
  if (!/[\\^]/.test(value)) return value;
  // The second pass is for a fraction or a root inside another.
  return spellOut(spellOut(value.replace(POWER, "\\textasciicircum{}"))).replace(/ ?\\over(?![a-z]) ?/g, "/");
}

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
  spellOutFormulas(value)
    .replace(MATHEMATICS, (_, formula: string) => `{${formula.replace(/(?<!\\)[_^]/g, "")}}`)
    .replace(ACCENTED, replaceAccent)
    .replace(TOKEN, replaceToken)
    .normalize("NFC");

// Two private-use characters stand for a group's braces while the rest of the value is converted.
const PROTECTED_SPAN = /(?<![\p{L}\p{N}])[\p{L}\p{N}]*\ue000[^\ue000\ue001]*\ue001[\p{L}\p{N}]*/gu;

/** Lists the capitalised words that a title keeps in braces, wholly (`{Baltic}`) or in part (`{B}altic`). */
export function findProtectedWords(title: string): string[] {
  if (!title.includes("{")) return [];
  let [depth, isProtecting] = [0, false];
  // The braces of a command's argument, and those around an accent, protect nothing.
  const marked = title.replace(/\\(?:[a-zA-Z]+|[`'^~=."])\{|\\.|\{(?=(\\)?)|\}/g, (token, command?: string) => {
    if (token === "}") return --depth === 0 && isProtecting ? "\ue001}" : token;
    if (!token.endsWith("{") || token === "\\{" || depth++ > 0) return token;
    isProtecting = token === "{" && command === undefined;
    return isProtecting ? "{\ue000" : token;
  });
  const spans = (fromLatex(marked).match(PROTECTED_SPAN) ?? []).join(" ").replace(/[\ue000\ue001]/g, "");
  return distinct(spans.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => /^\p{Lu}\P{Lu}*$/u.test(word));
}

/** Converts a DOI or URL, in which only escapes and braces are markup: `10.5555/a{[}1]\_b--c`. */
export const fromVerbatim = (value: string): string =>
  value.replace(
    /\\url(?=\{)|\\(text[a-z]+) ?|\\{1,2}([_&%#$~{}])|[{}]/g,
    (_, name?: string, sign?: string) => sign ?? SYMBOLS.get(name ?? "") ?? "",
  );
