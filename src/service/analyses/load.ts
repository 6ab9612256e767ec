// Loads what some analyses need, for the chosen papers only.

import type { AnalysisData, Items, Need, ReferenceLists } from "../../domain/analyses/data.js";
import { memoize } from "../../domain/common/collections.js";
import { invertIndexes, renumberRows, rowCount, rowLength, selectRows } from "../../domain/common/sparse-rows.js";
import type { CountingChoices, KeywordChoice } from "../../domain/keywords/choice.js";
import type { Selection } from "../../domain/query/filter/selection.js";
import type { Scope } from "../../domain/records/paper.js";
import { loadEntities } from "../networks/entities.js";
import { readMatchingIds, selectInScope } from "../networks/paper-selection.js";
import type { CorpusReader, CountedKind, References } from "../networks/ports.js";
import type { LibraryReader } from "../ports.js";
import type { PaperValue } from "./ports.js";

export type Choices = CountingChoices & { scope: Scope; where?: Selection };

export type LoadedData = {
  /** Only the parts that were asked for are present. */
  data: AnalysisData;
  /** The vocabulary of `data.keywords`, if those were asked for. */
  keywords: KeywordChoice | undefined;
  /** How many of the papers have differing citation counts from several records. */
  severalCounts: number;
};

/**
 * A reader that runs each of its large queries once, however many analyses and maps ask. It is for one call, in which
 * the thesaurus is always the same, so the key says only whether one was given.
 */
export function cacheReads(reader: CorpusReader): CorpusReader {
  const results = new Map<string, unknown>();
  return new Proxy(reader, {
    get:
      (_, method: keyof CorpusReader) =>
      (...parameters: unknown[]) =>
        memoize(results, `${method} ${parameters.filter(Boolean)}`, () =>
          Reflect.apply(reader[method], reader, parameters),
        ),
  });
}

function narrowReferences({ ofPapers: all, paperOfWork }: References, chosen: Int32Array): ReferenceLists {
  const ofPapers = selectRows(all, chosen);
  const numbers = invertIndexes(chosen, rowCount(all));
  const citedPapers = renumberRows(
    ofPapers,
    paperOfWork.map((paper) => (paper < 0 ? -1 : numbers[paper])),
  );
  return { workCount: paperOfWork.length, ofPapers, citedPapers };
}

/** Author keywords if half the papers have them. Otherwise index terms, unless no paper has those. */
async function chooseVocabulary(reader: CorpusReader, chosen: Int32Array): Promise<KeywordChoice> {
  async function countPapers(choice: KeywordChoice): Promise<number> {
    const { ofPapers } = await reader.entities("keywords", choice);
    return chosen.filter((paper) => rowLength(ofPapers, paper) > 0).length;
  }
  const withAuthorKeywords = await countPapers("author");
  if (2 * withAuthorKeywords >= chosen.length) return "author";
  return withAuthorKeywords > 0 && (await countPapers("index")) === 0 ? "author" : "index";
}

export async function loadAnalysisData(
  library: LibraryReader,
  reader: CorpusReader,
  choices: Choices,
  needs: readonly Need[],
): Promise<LoadedData> {
  const all = await reader.papers();
  const chosen = selectInScope(all, choices.scope, await readMatchingIds(library, choices.where));
  const keywords = needs.includes("keywords")
    ? (choices.keywords ?? (await chooseVocabulary(reader, chosen)))
    : undefined;

  async function loadItems(kind: CountedKind, vocabulary?: KeywordChoice): Promise<Items> {
    const { names, ofPapers } = await loadEntities(reader, kind, all, { ...choices, keywords: vocabulary });
    return { names, ofPapers: selectRows(ofPapers, chosen) };
  }
  async function loadValues(name: PaperValue): Promise<(string | null)[]> {
    const values = await library.analyses.values(name);
    return Array.from(chosen, (paper) => values[paper]);
  }
  const loaders: { [Part in Need]: () => Promise<AnalysisData[Part]> } = {
    authors: () => loadItems("authors"),
    sources: () => loadItems("sources"),
    institutions: () => loadItems("institutions"),
    countries: () => loadItems("countries"),
    keywords: () => loadItems("keywords", keywords),
    authorKeywords: () => loadItems("keywords", "author"),
    indexTerms: () => loadItems("keywords", "index"),
    references: async () => narrowReferences(await reader.references(), chosen),
    citedWorks: () => library.analyses.citedWorks(),
    firstAuthors: () => loadValues("first_author"),
    types: () => loadValues("type"),
    authorNames: async () => (await loadValues("authors")).map((names) => JSON.parse(names ?? "[]")),
    correspondingCountries: () => loadValues("corresponding_country"),
  };
  const data: Partial<AnalysisData> = { papers: Array.from(chosen, (paper) => all[paper]) };
  for (const need of new Set(needs)) Object.assign(data, { [need]: await loaders[need]() });
  const severalCounts = (await loadValues("several_counts")).filter(Boolean).length;
  // An analysis reads only the parts that it lists in `needs`.
  return { data: data as AnalysisData, keywords, severalCounts };
}
