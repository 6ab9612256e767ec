// Checks a correction as it was typed, and puts it in the form that imported records have.
import { suggestChoice } from "../common/suggestion.js";
import type { CorrectedField } from "../records/corrections.js";
import { parseDoi } from "../records/identifiers.js";
import { parseLanguage, suggestLanguage } from "../records/language.js";
import { parseWorkType, WORK_TYPES } from "../records/work-type.js";
import type { ParsedValue } from "./fields.js";

type Rule = { parse(text: string): string | undefined; advise(text: string): string };

const RULES: Partial<Record<CorrectedField, Rule>> = {
  year: { parse: (text) => /^[12]\d{3}$/.exec(text)?.[0], advise: () => "Give four digits, such as 2019." },
  doi: { parse: parseDoi, advise: () => "Give a DOI such as 10.5555/fen.7, or its link." },
  type: { parse: parseWorkType, advise: (text) => suggestChoice(text, WORK_TYPES, "types") },
  language: {
    parse: parseLanguage,
    advise: (text) => `Give a language's name or code, such as ${suggestLanguage(text) ?? "en (English)"}.`,
  },
};

/** Blank text gives null, which withdraws a correction. */
export function parseCorrection(field: CorrectedField, typed: string): ParsedValue {
  const text = typed
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  const rule = RULES[field];
  if (text === "" || !rule) return { value: text || null };
  const value = rule.parse(text);
  return value ? { value } : { problem: `${field} cannot be ${JSON.stringify(text)}. ${rule.advise(text)}` };
}
