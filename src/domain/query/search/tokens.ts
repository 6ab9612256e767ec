import type { Expression } from "./expression.js";
import { isTag } from "./fields.js";
import { syntaxErrorAt } from "./syntax-error.js";

type Content =
  | { kind: "(" | ")" | "and" | "or" | "not" | "end" }
  | { kind: "near"; gap: number; ordered: boolean }
  | { kind: "term"; text: string; quoted: boolean; slack?: number }
  /** A field tag before its operand (`TI=`) or after it (`[ti]`). */
  | { kind: "prefix" | "suffix"; tag: string }
  /** Scopus's `LIMIT-TO(tag, value)` and `EXCLUDE(tag, value)`. */
  | { kind: "refinement"; tag: string; value: string; excluded: boolean }
  | { kind: "limit"; expression: Expression };

/** `raw` is the token as typed; `note` says how it was read, where that is not plain. */
export type Token = Content & { at: number; raw: string; note?: string };

type Reading = (Content & { note?: string }) | { problem: string; remedy: string } | "skip";
/** A rule that reads nothing leaves the text to the rules after it. */
type Rule = [pattern: RegExp, read: (match: string[]) => Reading | undefined];

/** Web of Science's distance for a plain `NEAR`. */
const DEFAULT_GAP = 15;

// Tags that follow their term: `[tiab]` in PubMed, `.ti,ab.` in Ovid, `:ti,ab` and `/exp` in Cochrane and Embase.
const OVID_TAG = /\.((?:ti|ab|tw|mp|af|kw|kf|sh|hw|pt|au|fs)(?:,[a-z]{2})*)\.?(?![^\s)])/i;
const SUFFIXES = [
  /\[([a-z][^[\]]{0,40})\]/i,
  OVID_TAG,
  /:((?:ti|ab|kw)(?:,[a-z]{2})*)(?![^\s)])/i,
  /\/(exp|de|mj)(?![^\s)])/i,
];
const WORD = new RegExp(String.raw`(?:(?!${SUFFIXES.map((tag) => tag.source).join("|")})[^\s()"“”„«»|])+`, "i");

const operator = (kind: "and" | "or" | "not", raw: string): Reading => ({
  kind,
  note: raw === kind.toUpperCase() ? undefined : `Read ${raw} as the operator ${kind.toUpperCase()}.`,
});

const slackOf = (digits: string | undefined): number | undefined => (digits === undefined ? undefined : Number(digits));
const phrase = ([, text, slack]: string[]): Reading => ({ kind: "term", text, quoted: true, slack: slackOf(slack) });

function yearBound([, relation, digits]: string[]): Reading {
  const step = relation.endsWith("=") ? 0 : 1;
  const year = Number(digits);
  if (/^(=|is)$/i.test(relation)) return { kind: "limit", expression: { kind: "years", from: year, to: year } };
  const bound = /^(>|aft)/i.test(relation) ? { from: year + step } : { to: year - step };
  return { kind: "limit", expression: { kind: "years", ...bound } };
}

/** `TITLE (` is a tag, while in `all (cats OR dogs)` and `DNA(repair)` the word is a term. */
function tagBeforeGroup([raw, tag]: string[]): Reading | undefined {
  const written = tag.includes("-") || raw === tag || (tag === tag.toUpperCase() && tag.length > 2);
  return isTag(tag) && written ? { kind: "prefix", tag } : undefined;
}

const END = String.raw`(?![^\s()"“”])`;
const RULES: Rule[] = [
  [/\s+/, () => "skip"],
  [/[()]/, ([kind]) => ({ kind: kind as "(" | ")" })],
  [/["“”„«]([^"“”„«»]*)["“”»](?:~(\d{1,3}))?/, phrase],
  [/['‘]([^'‘’"]{1,300})['’](?![\p{L}\p{N}])/u, phrase],
  [/\{([^{}]*)\}/, (match) => ({ ...(phrase(match) as Content), note: "Read {…} as a phrase in quotes." })],
  [/["“”„«»{]/, () => ({ problem: "A quotation is never closed", remedy: "Close it, or remove the mark." })],
  [
    /(LIMIT-TO|EXCLUDE)\s*\(\s*([a-z-]+)\s*,\s*["“]?([^"“”()]{1,200})["”]?\s*\)/i,
    ([, verb, tag, value]) => ({ kind: "refinement", tag, value: value.trim(), excluded: /^e/i.test(verb) }),
  ],
  [/(?:PUBYEAR|PY)\s*([<>]=?|=|AFT|BEF|IS)\s*(\d{4})(?![\d–:-]|\s*[–-]\s*\d)/i, yearBound],
  [new RegExp(`(?:AND|OR|NOT)${END}`, "i"), ([raw]) => operator(raw.toLowerCase() as "and" | "or" | "not", raw)],
  [/&&|&(?=\s)/, ([raw]) => operator("and", raw)],
  [/\|\|?/, ([raw]) => operator("or", raw)],
  [/!|-(?=[\p{L}"“(])/u, ([raw]) => operator("not", raw)],
  [
    new RegExp(String.raw`(NEAR|W|PRE|ONEAR|NEXT)/(\d{1,3})${END}`, "i"),
    ([, name, gap]) => ({ kind: "near", gap: Number(gap), ordered: !/^(near|w)$/i.test(name) }),
  ],
  [
    /(?:NEAR|PRE)\/|W\/(?=\s)/,
    () => ({ problem: "A proximity operator lacks its distance", remedy: "Write it as NEAR/5, or put it in quotes." }),
  ],
  [
    new RegExp(String.raw`ADJ([1-9]\d?)?${END}`, "i"),
    ([, places]) => ({ kind: "near", gap: Number(places ?? 1) - 1, ordered: places === undefined }),
  ],
  [new RegExp(`NEXT${END}`), () => ({ kind: "near", gap: 0, ordered: true })],
  [
    new RegExp(`NEAR${END}`),
    () => ({ kind: "near", gap: DEFAULT_GAP, ordered: false, note: `Read NEAR as NEAR/${DEFAULT_GAP}.` }),
  ],
  [new RegExp(`SAME${END}`), ([raw]) => operator("and", raw)],
  [/([a-z][a-z-]{1,19})\s*=/i, ([, tag]) => ({ kind: "prefix", tag })],
  [/([a-z][a-z-]{1,19})\s*(?=\()/i, tagBeforeGroup],
  [/([a-z][a-z-]{1,19}):(?=\S)/i, ([, tag]) => (isTag(tag) ? { kind: "prefix", tag } : undefined)],
  ...SUFFIXES.map((pattern): Rule => [pattern, ([, tag]) => ({ kind: "suffix", tag })]),
  [/#\d+/, () => ({ problem: "A numbered set cannot be looked up", remedy: "Paste its terms in its place." })],
  [
    /([\p{L}\p{N}]{1,60})~(\d)(?![^\s)])/u,
    ([, text, edits]) => ({ kind: "term", text, quoted: false, slack: Number(edits) }),
  ],
  [WORD, ([text]) => ({ kind: "term", text, quoted: false })],
];

const STICKY_RULES = RULES.map(([pattern, read]): Rule => [new RegExp(pattern, `${pattern.flags}y`), read]);

function readAt(equation: string, at: number): { raw: string; reading: Reading } {
  for (const [pattern, read] of STICKY_RULES) {
    pattern.lastIndex = at;
    const match = pattern.exec(equation);
    const reading = match && read(match);
    if (reading) return { raw: match[0], reading };
  }
  return { raw: "", reading: { problem: `Unexpected ${equation[at]}`, remedy: "Remove it, or put it in quotes." } };
}

/** Ovid gives `$`, `#` and `?` meanings of its own. */
export const isOvid = (equation: string): boolean => OVID_TAG.test(equation) || /\badj\d+\b/i.test(equation);

export function tokenize(equation: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < equation.length; ) {
    const { raw, reading } = readAt(equation, at);
    if (reading !== "skip") {
      if ("problem" in reading) throw syntaxErrorAt(equation, at, reading.problem, reading.remedy);
      tokens.push({ ...reading, at, raw });
    }
    at += raw.length;
  }
  return [...tokens, { kind: "end", at: equation.length, raw: "" }];
}
