export type JsonObject = Record<string, unknown>;

// A field of a JSON file or API response may be null, absent or of an unexpected type. These readers never throw.
export const asObject = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};

/** A single value counts as a list of one. */
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

/** A string, number or boolean as trimmed text. Blank text gives `undefined`. */
export function asText(value: unknown): string | undefined {
  if (typeof value === "string") return value.trim() || undefined;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}

/** A whole number from 0 to `max`. */
export const asCount = (value: unknown, max: number): number | undefined =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= max ? value : undefined;

/** Applies `parse` to the value's text, if it has any. */
export function parseText<Value>(value: unknown, parse: (text: string) => Value | undefined): Value | undefined {
  const text = asText(value);
  return text === undefined ? undefined : parse(text);
}

/** A pattern for a JSON string. The repetition is bounded so that a long string cannot overflow the stack. */
export const JSON_STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*){0,100000}"?`;
const STRING_OR_INVALID_TOKEN = new RegExp(String.raw`(${JSON_STRING})|(NaN|-?Infinity)|,(?=\s{0,200}[}\]])`, "g");

/** Parses JSON, allowing trailing commas and Python's `NaN` and `Infinity`. Throws a `SyntaxError` on other faults. */
export function parseLenientJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return JSON.parse(
      json.replace(STRING_OR_INVALID_TOKEN, (_, text?: string, number?: string) => text ?? (number ? "null" : "")),
    );
  }
}
