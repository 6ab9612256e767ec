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
import type { CitedKind, CitedWorkLabel, CorpusPaper, CountedKind, Entities, References } from "./ports.js";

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

export async function loadCorpus(library: LibraryReader, options: BuildOptions): Promise<Corpus> {
  const reader = library.corpus;
  const { networks } = options;
  const papers = await reader.papers();
  const needs = new Set(networks.flatMap(({ kind }) => REQUIRED_DATA[kind]));
  const ofPapers = { start: new Int32Array(papers.length + 1), items: new Int32Array() };
  const rawKeywords = await loadRawKeywords(reader, papers, options.keywords);
  const values: Corpus["values"] = new Map();
  for (const attribute of distinct(networks.map(({ assortativity }) => assortativity))) {
    if (attribute && attribute !== "community") values.set(attribute, await reader.values(attribute));
  }
  const none = { ids: [], names: [], countries: [], ofPapers };
  const loadIfNeeded = async (kind: CountedKind): Promise<Entities> =>
    needs.has(kind) ? loadEntities(reader, kind, papers, options) : none;
  const countries = await loadIfNeeded("countries");
  const references = needs.has("references") ? await reader.references() : { ofPapers, paperOfWork: new Int32Array() };
  async function loadCited(what: CitedKind, network: NetworkKind): Promise<CitedEntities> {
    if (networks.every(({ kind }) => kind !== network)) return { ...none, ofWorks: new Int32Array() };
    const cited = await (await import("./cited-entities.js")).loadCitedEntities(reader, what, references);
    return { ...cited, ...applyThesaurus(cited, what, options) };
  }
  return {
    papers,
    matching: await readMatchingIds(library, options.where),
    values,
    rawKeywords,
    keywords: applyThesaurus(rawKeywords, "keywords", options),
    authors: await loadEntities(reader, "authors", papers, options),
    institutions: await loadIfNeeded("institutions"),
    sources: await loadIfNeeded("sources"),
    countries: { ...countries, names: countries.names.map(formatCountry), countries: countries.ids },
    cited: {
      authors: await loadCited("authors", "author_cocitation"),
      sources: await loadCited("sources", "source_cocitation"),
    },
    abstracts: needs.has("abstracts") ? await reader.abstracts() : [],
    references,
    getCitedWork: networks.some(({ kind }) => kind === "cocitation")
      ? await reader.sharedWorks()
      : (work) => ({ id: String(work), openalex: null }),
  };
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
