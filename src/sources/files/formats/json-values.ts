export type JsonObject = Record<string, unknown>;

// Any value may be null, absent or of another type, so each is read through one of these.
export const fieldsOf = (value: unknown): JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};

/** A single value counts as a list of one. */
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

export const textOf = (value: unknown): string | undefined =>
  ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() || undefined : undefined;
