// The indexes that `seed` and `chain` can fetch from, and what each can do.

/** What an index can be asked for: a search, a look-up by one kind of identifier or by title, or a way of chaining. */
export type Ability = "search" | "openalex" | "doi" | "pmid" | "title" | "backward" | "forward";

/** `id` is the field by which the index knows its own records. */
type IndexFacts = { label: string; id: "openalex" | "pmid" | "doi"; can: readonly Ability[] };

export const INDEXES = {
  openalex: {
    label: "OpenAlex",
    id: "openalex",
    can: ["search", "openalex", "doi", "pmid", "title", "backward", "forward"],
  },
  pubmed: { label: "PubMed", id: "pmid", can: ["search", "pmid", "doi", "backward", "forward"] },
  crossref: { label: "Crossref", id: "doi", can: ["doi", "title", "backward"] },
  "semantic-scholar": { label: "Semantic Scholar", id: "doi", can: ["doi", "pmid", "title", "backward", "forward"] },
} as const satisfies Record<string, IndexFacts>;

export type IndexName = keyof typeof INDEXES;
export const INDEX_NAMES = Object.keys(INDEXES) as [IndexName, ...IndexName[]];

export const isIndexName = (name: string): name is IndexName => Object.hasOwn(INDEXES, name);
export const can = (index: IndexName, ability: Ability): boolean =>
  (INDEXES[index] as IndexFacts).can.includes(ability);
