import { distinct } from "../../domain/common/collections.js";
import { rowAt } from "../../domain/common/sparse-rows.js";
import { unaccent } from "../../domain/common/text.js";
import type { BuildOptions, NetworkSpec, PaperAttribute } from "../../domain/networks/build-options.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import { formatCountry } from "../../domain/records/country-name.js";
import type { LibraryReader } from "../ports.js";
import type { CitedEntities } from "./cited-entities.js";
import { REQUIRED_DATA } from "./empty-networks.js";
import { applyThesaurus, loadEntities, loadRawKeywords } from "./entities.js";
import { type MatchingIds, readMatchingIds, selectInScope } from "./paper-selection.js";
import type { CitedKind, CitedWorkLabel, CorpusPaper, Entities, PaperData, References } from "./ports.js";

/** The data that a build needs from the library, loaded into memory, with the thesaurus applied. */
export type Corpus = {
  papers: CorpusPaper[];
  matching: MatchingIds;
  authors: Entities;
  keywords: Entities;
  /** The keywords before the thesaurus is applied. */
  rawKeywords: Entities;
  institutions: Entities;
  sources: Entities;
  countries: Entities;
  /** The first authors and the sources of the works that each paper cites. */
  cited: Record<CitedKind, CitedEntities>;
  abstracts: (string | null)[];
  references: References;
  getCitedWork(work: number): CitedWorkLabel;
  values: Map<PaperAttribute, (string | null)[]>;
};

/** Called after each part of a corpus is loaded. `isReady` says whether a kind of network has the data for its links. */
type LoadListener = (soFar: Corpus, isReady: (kind: NetworkKind) => boolean) => void;

const CITED_NETWORKS: Record<CitedKind, NetworkKind> = { authors: "author_cocitation", sources: "source_cocitation" };

function createEmptyCorpus(papers: CorpusPaper[], matching: MatchingIds): Corpus {
  const ofPapers = { start: new Int32Array(papers.length + 1), items: new Int32Array() };
  const none = { ids: [], names: [], countries: [], ofPapers };
  const noneCited = { ...none, ofWorks: new Int32Array() };
  return {
    papers,
    matching,
    values: new Map(),
    rawKeywords: none,
    keywords: none,
    authors: none,
    institutions: none,
    sources: none,
    countries: none,
    cited: { authors: noneCited, sources: noneCited },
    abstracts: [],
    references: { ofPapers, paperOfWork: new Int32Array() },
    getCitedWork: (work) => ({ id: String(work), openalex: null }),
  };
}

/** The references come first, so that the slowest networks can be computed while the rest is read. */
export async function loadCorpus(
  library: LibraryReader,
  options: BuildOptions,
  onLoaded?: LoadListener,
): Promise<Corpus> {
  const reader = library.corpus;
  const { networks } = options;
  const kinds = new Set(networks.map(({ kind }) => kind));
  const papers = await reader.papers();
  const corpus = createEmptyCorpus(papers, await readMatchingIds(library, options.where));
  const missing = new Set([...kinds].flatMap((kind) => REQUIRED_DATA[kind]));
  const waitsForKeywords = networks.some(({ keywordFilter }) => keywordFilter);
  const isReady = (kind: NetworkKind): boolean =>
    !(waitsForKeywords && corpus.rawKeywords.ids.length === 0) &&
    !Object.values(CITED_NETWORKS).includes(kind) &&
    !REQUIRED_DATA[kind].some((data) => missing.has(data));
  function report(loaded: PaperData): void {
    missing.delete(loaded);
    onLoaded?.(corpus, isReady);
  }

  if (missing.has("references")) corpus.references = await reader.references();
  report("references");
  corpus.rawKeywords = await loadRawKeywords(reader, papers, options.keywords);
  corpus.keywords = applyThesaurus(corpus.rawKeywords, "keywords", options);
  report("keywords");
  for (const kind of ["authors", "institutions", "sources", "countries"] as const) {
    // Authors are always needed, to describe papers and clusters.
    if (kind !== "authors" && !missing.has(kind)) continue;
    const entities = await loadEntities(reader, kind, papers, options);
    corpus[kind] =
      kind === "countries"
        ? { ...entities, names: entities.names.map(formatCountry), countries: entities.ids }
        : entities;
    report(kind);
  }
  if (missing.has("abstracts")) corpus.abstracts = await reader.abstracts();
  for (const what of ["authors", "sources"] as const) {
    if (!kinds.has(CITED_NETWORKS[what])) continue;
    const cited = await (await import("./cited-entities.js")).loadCitedEntities(reader, what, corpus.references);
    corpus.cited[what] = { ...cited, ...applyThesaurus(cited, what, options) };
  }
  if (kinds.has("cocitation")) corpus.getCitedWork = await reader.sharedWorks();
  for (const attribute of distinct(networks.map(({ assortativity }) => assortativity))) {
    if (attribute && attribute !== "community") corpus.values.set(attribute, await reader.values(attribute));
  }
  return corpus;
}

/** The indexes of the papers that a network is built from. A year limit excludes papers that have no year. */
export function selectPapers(
  spec: Pick<NetworkSpec, "scope" | "minYear" | "maxYear" | "keywordFilter">,
  corpus: Corpus,
): Int32Array {
  const { scope, minYear, maxYear, keywordFilter } = spec;
  const terms = keywordFilter?.map(unaccent);
  const isWanted =
    terms && corpus.rawKeywords.names.map(unaccent).map((name) => terms.some((term) => name.includes(term)));
  return selectInScope(corpus.papers, scope, corpus.matching).filter((index) => {
    const { year } = corpus.papers[index];
    return (
      (minYear === undefined || (year !== null && year >= minYear)) &&
      (maxYear === undefined || (year !== null && year <= maxYear)) &&
      (!isWanted || rowAt(corpus.rawKeywords.ofPapers, index).some((keyword) => isWanted[keyword]))
    );
  });
}
