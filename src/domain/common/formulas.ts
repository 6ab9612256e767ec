// Removing the markup from a fraction, a power or a root would leave another number: 3/2 would become 32.

const bracket = (term: string): string => (/^[-−]?[\p{L}\p{N}.\\]*$/u.test(term) ? term : `(${term})`);

export const formatFraction = (above: string, below: string): string => `${bracket(above)}/${bracket(below)}`;
export const formatRoot = (term: string): string => `√${bracket(term)}`;

/** A raised number or variable after a digit. `1<sup>st</sup>` and `m<sup>2</sup>` read well without a sign. */
const POWER = /(?<=\d)<(?:\w+:)?sup(?:erscript)?>(?= ?(?:[-−–+]? ?\d|[a-z]<))/gi;
const MATHML_TAG = /<(\/?)(?:mml:)?(m[a-z]{1,12}|semantics|annotation)(?: [^<>]{0,300})?>/g;
const HAS_MATHML = /<(?:mml:)?(?:mfrac|msup|msqrt|annotation)[ >]/;
const MAX_DEPTH = 50;

function joinMathParts(name: string, parts: string[]): string {
  const [first = "", second = ""] = parts;
  if (name === "annotation") return "";
  if (name === "mfrac") return formatFraction(first, second);
  if (name === "msqrt") return formatRoot(parts.join(""));
  if (name === "msup" && /[\d)]$/.test(first) && /[\p{L}\p{N}]/u.test(second)) return `${first}^${bracket(second)}`;
  // A whole number before a fraction needs a space: 1 1/2.
  return parts.map((part, at) => (/^\d+\//.test(part) && /\d$/.test(parts[at - 1] ?? "") ? ` ${part}` : part)).join("");
}

function flattenMathMl(text: string): string {
  const open = [{ name: "", parts: [] as string[] }];
  const add = (part: string): void => void open[open.length - 1].parts.push(part);
  let end = 0;
  for (const { 0: tag, 1: slash, 2: name, index } of text.matchAll(MATHML_TAG)) {
    const before = text.slice(end, index);
    if (open.length === 1 || before.trim()) add(before);
    end = index + tag.length;
    if (slash && open[open.length - 1].name === name) add(joinMathParts(name, open.pop()?.parts ?? []));
    else if (!slash && !tag.endsWith("/>") && open.length < MAX_DEPTH) open.push({ name, parts: [] });
  }
  return open.flatMap(({ parts }) => parts).join("") + text.slice(end);
}

/** Writes the fractions, powers and roots in HTML and MathML as `3/2`, `10^3` and `√2`. Other tags may remain. */
export const spellOutFormulas = (text: string): string =>
  (HAS_MATHML.test(text) ? flattenMathMl(text) : text).replace(POWER, "^$&");
