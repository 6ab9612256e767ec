import { distance } from "fastest-levenshtein";

/**
 * The edit distance between a typed word and a choice, or `Infinity` if they are too far apart. A prefix of the choice
 * or two swapped letters count as about one edit, and a substring as about two. Of equally close choices the first
 * wins.
 */
function scoreDistance(typed: string, choice: string): number {
  const edits = distance(typed, choice);
  const isLongEnough = Math.min(typed.length, choice.length) >= 3;
  if (isLongEnough && choice.startsWith(typed)) return Math.min(edits, 1 + edits / 100);
  if (isLongEnough && (choice.includes(typed) || typed.includes(choice))) return Math.min(edits, 2.5);
  const isSwap = edits === 2 && [...typed].sort().join("") === [...choice].sort().join("");
  if (isSwap) return 1;
  return edits <= Math.max(1, Math.round(typed.length / 3)) ? edits : Infinity;
}

/** The choice that a mistyped word most likely meant, if any is close. */
export function findNearest(word: string, choices: readonly string[]): string | undefined {
  const normalize = (text: string): string => text.toLowerCase().replace(/^-+/, "");
  const costs = choices.map((choice) => scoreDistance(normalize(word), normalize(choice)));
  const lowest = Math.min(...costs);
  return lowest < Infinity ? choices[costs.indexOf(lowest)] : undefined;
}

/** Builds the end of an error message, such as `Did you mean b? Valid choices: a, b.` */
export function suggestChoice(word: string, choices: readonly string[], noun = "choices"): string {
  const match = findNearest(word, choices);
  return `${match === undefined ? "" : `Did you mean ${match}? `}Valid ${noun}: ${choices.join(", ")}.`;
}
