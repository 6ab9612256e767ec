// Splits a search equation into tokens.
import type { Expression } from "./expression.js";
import { isTag } from "./fields.js";
import { syntaxErrorAt } from "./syntax-error.js";

type TokenContent =
  | { kind: "(" | ")" | "and" | "or" | "not" | "end" }
  | { kind: "near"; gap: number; ordered: boolean }
  | { kind: "term"; text: string; quoted: boolean; slack?: number }
  /** A field tag before its operand (`TI=`) or after it (`[ti]`). */
  | { kind: "prefix" | "suffix"; tag: string }
  /** Scopus's `LIMIT-TO(tag, value)` and `EXCLUDE(tag, value)`. */
  | { kind: "refinement"; tag: string; value: string; excluded: boolean }
  | { kind: "limit"; expression: Expression };

/** `raw` is the token as typed. `note` tells the user how it was interpreted, where that is not obvious. */
export type Token = TokenContent & { at: number; raw: string; note?: string };

type RuleResult = (TokenContent & { note?: string }) | { problem: string; remedy: string } | "skip";
/** Rules are tried in order. If `read` returns `undefined`, the next rule is tried. */
export type Rule = [pattern: RegExp, read: (match: string[]) => RuleResult | undefined];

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

const readOperator = (kind: "and" | "or" | "not", raw: string): RuleResult => ({
  kind,
  note: raw === kind.toUpperCase() ? undefined : `Read ${raw} as the operator ${kind.toUpperCase()}.`,
});

const parseSlack = (digits: string | undefined): number | undefined =>
  digits === undefined ? undefined : Number(digits);
const readPhrase = ([, text, slack]: string[]): RuleResult => ({
  kind: "term",
  text,
  quoted: true,
  slack: parseSlack(slack),
});

function readYearBound([, relation, digits]: string[]): RuleResult {
  const step = relation.endsWith("=") ? 0 : 1;
  const year = Number(digits);
  if (/^(=|is)$/i.test(relation)) return { kind: "limit", expression: { kind: "years", from: year, to: year } };
  const bound = /^(>|aft)/i.test(relation) ? { from: year + step } : { to: year - step };
  return { kind: "limit", expression: { kind: "years", ...bound } };
}

/** Tells a tag before a parenthesis, as in `TITLE (`, from a term, as in `all (cats OR dogs)` or `DNA(repair)`. */
function readTagBeforeGroup([raw, tag]: string[]): RuleResult | undefined {
  const looksLikeTag = tag.includes("-") || raw === tag || (tag === tag.toUpperCase() && tag.length > 2);
  return isTag(tag) && looksLikeTag ? { kind: "prefix", tag } : undefined;
}

const END = String.raw`(?![^\s()"“”])`;

// `--where` shares these two lists.
export const SPACES_AND_QUOTES: Rule[] = [
  [/\s+/, () => "skip"],
  [/[()]/, ([kind]) => ({ kind: kind as "(" | ")" })],
  [/["“”„«]([^"“”„«»]*)["“”»](?:~(\d{1,3}))?/, readPhrase],
];
export const OPERATORS: Rule[] = [
  [new RegExp(`(?:AND|OR|NOT)${END}`, "i"), ([raw]) => readOperator(raw.toLowerCase() as "and" | "or" | "not", raw)],
  [/&&|&(?=\s)/, ([raw]) => readOperator("and", raw)],
  [/\|\|?/, ([raw]) => readOperator("or", raw)],
  [/!|-(?=[\p{L}"“(])/u, ([raw]) => readOperator("not", raw)],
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
    ([, distance]) => ({ kind: "near", gap: Number(distance ?? 1) - 1, ordered: distance === undefined }),
  ],
  [new RegExp(`NEXT${END}`), () => ({ kind: "near", gap: 0, ordered: true })],
  [
    new RegExp(`NEAR${END}`),
    () => ({ kind: "near", gap: DEFAULT_GAP, ordered: false, note: `Read NEAR as NEAR/${DEFAULT_GAP}.` }),
  ],
  [new RegExp(`SAME${END}`), ([raw]) => readOperator("and", raw)],
];

const RULES: Rule[] = [
  ...SPACES_AND_QUOTES,
  [/['‘]([^'‘’"]{1,300})['’](?![\p{L}\p{N}])/u, readPhrase],
  [/\{([^{}]*)\}/, (match) => ({ ...(readPhrase(match) as TokenContent), note: "Read {…} as a phrase in quotes." })],
  [/["“”„«»{]/, () => ({ problem: "A quotation is never closed", remedy: "Close it, or remove the mark." })],
  [
    /(LIMIT-TO|EXCLUDE)\s*\(\s*([a-z-]+)\s*,\s*["“]?([^"“”()]{1,200})["”]?\s*\)/i,
    ([, verb, tag, value]) => ({ kind: "refinement", tag, value: value.trim(), excluded: /^e/i.test(verb) }),
  ],
  [/(?:PUBYEAR|PY)\s*([<>]=?|=|AFT|BEF|IS)\s*(\d{4})(?![\d–:-]|\s*[–-]\s*\d)/i, readYearBound],
  ...OPERATORS,
  [/([a-z][a-z-]{1,19})\s*=/i, ([, tag]) => ({ kind: "prefix", tag })],
  [/([a-z][a-z-]{1,19})\s*(?=\()/i, readTagBeforeGroup],
  [/([a-z][a-z-]{1,19}):(?=\S)/i, ([, tag]) => (isTag(tag) ? { kind: "prefix", tag } : undefined)],
  ...SUFFIXES.map((pattern): Rule => [pattern, ([, tag]) => ({ kind: "suffix", tag })]),
  [/#\d+/, () => ({ problem: "A numbered set cannot be looked up", remedy: "Paste its terms in its place." })],
  [
    /([\p{L}\p{N}]{1,60})~(\d)(?![^\s)])/u,
    ([, text, edits]) => ({ kind: "term", text, quoted: false, slack: Number(edits) }),
  ],
  [WORD, ([text]) => ({ kind: "term", text, quoted: false })],
];

function readAt(equation: string, at: number, rules: Rule[]): { raw: string; result: RuleResult } {
  for (const [pattern, read] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(equation);
    const result = match && read(match);
    if (result) return { raw: match[0], result };
  }
  return { raw: "", result: { problem: `Unexpected ${equation[at]}`, remedy: "Remove it, or put it in quotes." } };
}

/** Whether the equation is in Ovid syntax, where `$`, `#` and `?` have different meanings. */
export const isOvid = (equation: string): boolean => OVID_TAG.test(equation) || /\badj\d+\b/i.test(equation);

export function tokenize(equation: string, rules = RULES, fail = syntaxErrorAt): Token[] {
  const stickyRules = rules.map(([pattern, read]): Rule => [new RegExp(pattern, `${pattern.flags}y`), read]);
  const tokens: Token[] = [];
  for (let at = 0; at < equation.length; ) {
    const { raw, result } = readAt(equation, at, stickyRules);
    if (result !== "skip") {
      if ("problem" in result) throw fail(equation, at, result.problem, result.remedy);
      tokens.push({ ...result, at, raw });
    }
    at += raw.length;
  }
  return [...tokens, { kind: "end", at: equation.length, raw: "" }];
}
