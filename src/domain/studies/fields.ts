// The values that reviewers extract into the protocol's fields. They are stored as text.
import { suggestChoice } from "../common/suggestion.js";
import { keywordKey } from "../common/text.js";
import type { FieldType } from "../screening/protocol.js";

/** A `value` of null removes the paper's value. */
export type FieldChange = { paper: number; field: string; value: string | null };

/** The value to store, or a sentence that says what is wrong with the text. */
export type ParsedValue = { value: string | null; problem?: undefined } | { value?: undefined; problem: string };

const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

function parseNumber(field: string, text: string): ParsedValue {
  const signed = text.replace(/^\u2212/, "-");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(signed)) {
    const readings = `${signed.replace(",", "")} or ${signed.replace(",", ".")}`;
    return { problem: `${field} takes a number, and ${text} could be ${readings}. Write one of those.` };
  }
  const hasThousands = /^[+-]?[1-9]\d{0,2}(?:[, \u00a0\u202f]\d{3})+(?:\.\d+)?$/.test(signed);
  const plain = hasThousands ? signed.replace(/[,\s]/g, "") : signed.replace(",", ".");
  return NUMBER.test(plain) && Number.isFinite(Number(plain))
    ? { value: String(Number(plain)) }
    : { problem: `${field} takes a number, such as 12 or 0.5, not ${JSON.stringify(text)}.` };
}

/** Checks what someone typed for a field against the field's type. Blank text gives null. */
export function parseFieldValue(field: string, type: FieldType, typed: string): ParsedValue {
  const text = typed.trim();
  if (text === "") return { value: null };
  if (type === "text") return { value: text };
  if (type === "number") return parseNumber(field, text);
  const value = type.find((one) => one === text) ?? type.find((one) => keywordKey(one) === keywordKey(text));
  return value === undefined
    ? { problem: `${field} cannot be ${JSON.stringify(text)}. ${suggestChoice(text, type, "values")}` }
    : { value };
}

/** A paper's stored values, with those of number fields as numbers. */
export const toTypedValues = (
  values: Readonly<Record<string, string>>,
  types: Readonly<Record<string, FieldType>>,
): Record<string, string | number> =>
  Object.fromEntries(
    Object.entries(values).map(([field, value]) => [
      field,
      types[field] === "number" && NUMBER.test(value) ? Number(value) : value,
    ]),
  );
