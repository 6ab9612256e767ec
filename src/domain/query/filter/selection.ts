// What a `--where` expression means. A selection is plain data, which the store turns into SQL.
import type { Near, Term } from "../search/expression.js";

export const TEXT_FIELDS = ["title", "abstract", "keyword", "author", "venue"] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

export const STATUS_VALUES = ["candidate", "accepted", "rejected", "included", "maybe", "conflict"] as const;
export const HAS_VALUES = ["abstract", "doi", "references"] as const;

/** The words stand in one of the fields. In a list of keywords or authors, they must stand in one item. */
export type WordCondition = { kind: "words"; fields: readonly TextField[]; words: Term | Near };

export type Condition =
  | WordCondition
  | { kind: "year" | "citations"; from?: number; to?: number }
  | { kind: "status"; value: (typeof STATUS_VALUES)[number] }
  | { kind: "has"; value: (typeof HAS_VALUES)[number] }
  | { kind: "country" | "type" | "language" | "decided_by" | "tag" | "cites" | "cited_by"; value: string }
  /** `ids` are the cluster's papers, which the service looks up after parsing. */
  | { kind: "cluster"; cluster: number; ids: string[] };

export type Selection = Condition | { kind: "and" | "or" | "not"; parts: Selection[] };

export const listConditions = (selection: Selection): Condition[] =>
  "parts" in selection ? selection.parts.flatMap(listConditions) : [selection];

/** The word conditions that are not negated: what a selected paper may hold, and a snippet can show. */
export function listWantedWords(selection: Selection, isNegated = false): WordCondition[] {
  if ("parts" in selection)
    return selection.parts.flatMap((part) => listWantedWords(part, isNegated !== (selection.kind === "not")));
  return selection.kind === "words" && !isNegated ? [selection] : [];
}
