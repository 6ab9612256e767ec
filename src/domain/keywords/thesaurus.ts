import { keywordKey } from "../common/text.js";

/** An empty replacement drops the label. */
export type Replacement = [label: string, replacement: string];

export type Thesaurus = {
  replacements: Replacement[];
  /** A VOSviewer thesaurus also joins the spellings of authors and institutions. */
  coversNames: boolean;
};

/** The final name for each label's key. Of two rules for one label the first stands; `a → b, b → c` takes `a` to `c`. */
export function finalNames({ replacements }: Thesaurus): Map<string, string> {
  const rules = new Map(replacements.map(([label, name]): Replacement => [keywordKey(label), name]).reverse());
  const names = new Map<string, string>();
  for (const start of rules.keys()) {
    const chain = new Set<string>();
    let [key, name] = [start, ""];
    while (rules.has(key) && !names.has(key) && !chain.has(key)) {
      chain.add(key);
      name = rules.get(key) ?? "";
      key = keywordKey(name);
    }
    name = names.get(key) ?? name;
    for (const link of name === "" ? chain : chain.add(key)) names.set(link, name);
  }
  return names;
}

/** Labels that are given two different replacements. */
export function disputedLabels({ replacements }: Thesaurus): string[] {
  const first = new Map(replacements.map(([label, name]) => [keywordKey(label), keywordKey(name)] as const).reverse());
  return replacements
    .filter(([label, name]) => first.get(keywordKey(label)) !== keywordKey(name))
    .map(([label]) => label);
}
