// Comparing reasons for rejection with each other, and with the protocol's list.
import { distinct } from "../common/collections.js";
import { fold } from "../common/text.js";

export const isSameReason = (a: string, b: string): boolean => fold(a) === fold(b);

const findListed = (text: string, listed: readonly string[]): string | undefined =>
  listed.find((reason) => reason.toLowerCase() === text.trim().toLowerCase()) ??
  listed.find((reason) => isSameReason(reason, text));

/** Orders reasons as the protocol lists them. Those that it does not list come last, in their own order. */
export const sortByPrecedence = (reasons: readonly string[], listed: readonly string[]): string[] =>
  distinct([...listed.filter((reason) => reasons.includes(reason)), ...reasons]);

/**
 * The listed reasons that a text names, in the protocol's spelling and order of precedence. It may name several, with
 * commas, semicolons or bars between them. Returns `undefined` if any is not listed.
 */
export function matchReasons(text: string, listed: readonly string[]): string[] | undefined {
  const whole = findListed(text, listed);
  if (whole !== undefined) return [whole];
  const parts = text.split(/[,;|]/).filter((part) => part.trim() !== "");
  const found = parts.flatMap((part) => findListed(part, listed) ?? []);
  return found.length > 0 && found.length === parts.length ? sortByPrecedence(found, listed) : undefined;
}

/** Joins notes into one, without repeats. */
export const joinNotes = (notes: readonly (string | null)[]): string | null =>
  distinct(notes.filter((note) => note !== null)).join(" | ") || null;
