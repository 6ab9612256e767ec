import { distance } from "fastest-levenshtein";

/** Edits needed, except that the start or a part of a choice is as close as one typo or two. */
function remoteness(typed: string, choice: string): number {
  const edits = distance(typed, choice);
  const isWord = Math.min(typed.length, choice.length) >= 3;
  if (isWord && choice.startsWith(typed)) return Math.min(edits, 1 + edits / 100);
  if (isWord && (choice.includes(typed) || typed.includes(choice))) return Math.min(edits, 2 + edits / 100);
  const isSwap = edits === 2 && [...typed].sort().join("") === [...choice].sort().join("");
  if (isSwap) return 1;
  return edits <= Math.max(1, Math.round(typed.length / 3)) ? edits : Infinity;
}

/** The choice that a mistyped word most likely meant, if any is close. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/^-+/, "");
  const costs = choices.map((choice) => remoteness(bare(word), bare(choice)));
  const least = Math.min(...costs);
  return least < Infinity ? choices[costs.indexOf(least)] : undefined;
}

/** `Did you mean b? Valid choices: a, b.` */
export function suggestion(word: string, choices: readonly string[], noun = "choices"): string {
  const match = nearest(word, choices);
  return `${match === undefined ? "" : `Did you mean ${match}? `}Valid ${noun}: ${choices.join(", ")}.`;
}
