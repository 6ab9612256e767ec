// Decides whether a search is written for PubMed, and so is sent as it is, or must be translated.
import { parseEquation } from "../../domain/query/search/parse.js";
import { syntaxErrorAt } from "../../domain/query/search/syntax-error.js";
import { isOvid, type Token, tokenize } from "../../domain/query/search/tokens.js";
import type { TypedSearch } from "../../service/fetching/ports.js";
import { renderYears, translate } from "./translate.js";

const PUBMED_TAG = /[\p{L}\p{N}*"”)]\s*\[[a-z][^[\]="]{0,40}\]/iu;

/** Whether a token of an equation without tags means the same to PubMed. */
function isValidInPubmed(token: Token, at: number, tokens: Token[]): boolean {
  if (token.kind === "term") return token.slack === undefined && !/^['‘{]|[?$]/.test(token.raw);
  if (token.kind === "not" && (at === 0 || ["and", "or", "("].includes(tokens[at - 1].kind))) return false;
  return ["(", ")", "end"].includes(token.kind) || ["AND", "OR", "NOT"].includes(token.raw);
}

const isForPubmed = (text: string): boolean =>
  !isOvid(text) && (PUBMED_TAG.test(text) || tokenize(text).every(isValidInPubmed));

/** Refuses the mistakes that PubMed would accept silently, running the search with another meaning. */
function checkStrategy(text: string): void {
  const unquoted = text.replace(/["“][^"“”]*["”]/g, (phrase) => " ".repeat(phrase.length));
  const set = /(?<![^\s(])#\d+/.exec(unquoted);
  if (set) throw syntaxErrorAt(text, set.index, "A numbered set cannot be looked up", "Paste its terms in its place.");
  const open: number[] = [];
  for (const { 0: bracket, index } of unquoted.matchAll(/[()]/g)) {
    if (bracket === "(") open.push(index);
    else if (open.pop() === undefined) throw syntaxErrorAt(text, index, "A parenthesis closes nothing", "Remove it.");
  }
  if (open.length > 0) throw syntaxErrorAt(text, open[0], "A parenthesis is never closed", "Close it, or remove it.");
}

/** The search to send to PubMed, and the ways in which it differs from what was typed. */
export function toPubmedTerm({ text, native, limits }: TypedSearch): { term: string; report: string[] } {
  const strategy = text.trim();
  if (strategy && native) return { term: strategy, report: [] };
  if (!strategy || !isForPubmed(text)) return translate(parseEquation(text, limits));
  checkStrategy(text);
  const { exclude = [], minYear, maxYear } = limits;
  const added = [
    ...((minYear ?? maxYear) === undefined ? [] : [`AND ${renderYears({ from: minYear, to: maxYear })}`]),
    ...exclude.map((phrase) => `NOT "${phrase.replace(/["“”[\]]/g, " ").trim()}"[tiab]`),
  ].join(" ");
  const report = [
    !PUBMED_TAG.test(text) &&
      "It is sent as it is. PubMed searches untagged words in all fields, widens them to MeSH terms, and applies operators from left to right; TS=(…) searches titles and abstracts only.",
    added !== "" && `The years and exclusions are added as ${added}.`,
  ];
  return { term: added ? `(${strategy}) ${added}` : strategy, report: report.filter((line) => line !== false) };
}
