import { keywordKey } from "../common/text.js";

/** One rule of a thesaurus. An empty replacement removes the label. */
export type Replacement = [label: string, replacement: string];

export type Thesaurus = {
  replacements: Replacement[];
  /** Whether the rules also apply to authors and institutions, as those of a VOSviewer thesaurus do. */
  coversNames: boolean;
};

/**
 * Maps each label's key to its final name. Chains are followed: with `a → b` and `b → c`, `a` becomes `c`. If a label
 * has two rules, the first one applies.
 */
export function resolveReplacements({ replacements }: Thesaurus, toKey = keywordKey): Map<string, string> {
  const rules = new Map(replacements.map(([label, name]): Replacement => [toKey(label), name]).reverse());
  const names = new Map<string, string>();
  for (const start of rules.keys()) {
    const chain = new Set<string>();
    let [key, name] = [start, ""];
    while (rules.has(key) && !names.has(key) && !chain.has(key)) {
      chain.add(key);
      name = rules.get(key) ?? "";
      key = toKey(name);
    }
    name = names.get(key) ?? name;
    for (const member of name === "" ? chain : chain.add(key)) names.set(member, name);
  }
  return names;
}

/** The labels for which the thesaurus gives two different replacements. */
export function findConflictingLabels({ replacements }: Thesaurus): string[] {
  const first = new Map(replacements.map(([label, name]) => [keywordKey(label), keywordKey(name)] as const).reverse());
  return replacements
    .filter(([label, name]) => first.get(keywordKey(label)) !== keywordKey(name))
    .map(([label]) => label);
}
