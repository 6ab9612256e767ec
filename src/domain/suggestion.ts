import { distance } from "fastest-levenshtein";

/** The choice that a mistyped word most likely meant, if any is close. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  let best: { choice: string; cost: number } | undefined;
  for (const choice of choices) {
    const known = choice.toLowerCase();
    const edits = distance(typed, known);
    const isPart = typed.length >= 3 && known.length >= 3 && (known.includes(typed) || typed.includes(known));
    const cost = isPart ? Math.min(edits, 2 + edits / 100) : edits;
    if ((isPart || edits <= Math.max(2, typed.length / 3)) && cost < (best?.cost ?? typed.length))
      best = { choice, cost };
  }
  return best?.choice;
}

/** `Did you mean b? Valid choices: a, b.` */
export function suggestion(word: string, choices: readonly string[], noun = "choices"): string {
  const match = nearest(word, choices);
  return `${match === undefined ? "" : `Did you mean ${match}? `}Valid ${noun}: ${choices.join(", ")}.`;
}
