export type JsonObject = Record<string, unknown>;

// Any value may be null, absent or of another type, so each is read through one of these.
export const fieldsOf = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};

/** A single value counts as a list of one. */
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

export const textOf = (value: unknown): string | undefined =>
  ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() || undefined : undefined;

/** The repeat is bounded so that no string can exhaust the stack. */
export const JSON_STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*){0,100000}"?`;
const STRING_OR_LAPSE = new RegExp(String.raw`(${JSON_STRING})|(NaN|-?Infinity)|,(?=\s{0,200}[}\]])`, "g");

/** JSON, also with the `NaN` that Python writes and the last comma that people leave. Throws a `SyntaxError`. */
export function parseLoosely(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return JSON.parse(
      json.replace(STRING_OR_LAPSE, (_, text?: string, number?: string) => text ?? (number ? "null" : "")),
    );
  }
}
