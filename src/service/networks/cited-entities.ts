import { distinctBy } from "../../domain/common/collections.js";
import { dedupeRows, renumberRows } from "../../domain/common/sparse-rows.js";
import { compareText } from "../../domain/common/text.js";
import { identifyCitedAuthors, identifyCitedSources } from "../../domain/references/cited-names.js";
import type { CitedKind, CorpusReader, Entities, References } from "./ports.js";

/** `ofWorks` has each work's entity as it was before any thesaurus, or −1 where the work's name is unknown. */
export type CitedEntities = Entities & { ofWorks: Int32Array };

/** The first authors, or the sources, of the works that each paper cites. */
export async function loadCitedEntities(
  reader: CorpusReader,
  kind: CitedKind,
  references: References,
): Promise<CitedEntities> {
  const { spellings, ofWorks: spellingOfWorks } = await reader.citedNames(kind);
  const identified = (kind === "authors" ? identifyCitedAuthors : identifyCitedSources)(spellings);
  const named = distinctBy(
    identified.flatMap((entity) => entity ?? []),
    ({ id }) => id,
  ).sort((a, b) => compareText(a.id, b.id));
  const numbers = new Map<string | undefined, number>(named.map(({ id }, entity) => [id, entity]));
  const ofSpellings = identified.map((entity) => numbers.get(entity?.id));
  const ofWorks = spellingOfWorks.map((spelling) => ofSpellings[spelling] ?? -1);
  return {
    ids: named.map(({ id }) => id),
    names: named.map(({ name }) => name),
    countries: [],
    ofPapers: dedupeRows(renumberRows(references.ofPapers, ofWorks), named.length),
    ofWorks,
  };
}
