export type JsonObject = Record<string, unknown>;

// Any value may be null, absent or of another type, so each is read through one of these.
export const asObject = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};

/** A single value counts as a list of one. */
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

export const asText = (value: unknown): string | undefined =>
  ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() || undefined : undefined;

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
