import { distinct } from "../../domain/common/collections.js";
import { dedupeRows, renumberRows, rowAt, sequence } from "../../domain/common/sparse-rows.js";
import { compareText, keywordKey, unaccent } from "../../domain/common/text.js";
import { restoreKeywordCase } from "../../domain/keywords/capitals.js";
import { resolveReplacements } from "../../domain/keywords/thesaurus.js";
import type { BuildOptions, NetworkSpec, PaperAttribute } from "../../domain/networks/build-options.js";
import { REQUIRED_DATA } from "./empty-networks.js";
import type { CitedWorkLabel, CorpusPaper, CorpusReader, Entities, References } from "./ports.js";

/** The data that a build needs from the library, loaded into memory, with the thesaurus applied. */
export type Corpus = {
  papers: CorpusPaper[];
  authors: Entities;
  keywords: Entities;
  /** The keywords before the thesaurus is applied. */
  rawKeywords: Entities;
  institutions: Entities;
  references: References;
  getCitedWork(work: number): CitedWorkLabel;
  values: Map<PaperAttribute, (string | null)[]>;
};

/**
 * Renames, merges and drops keywords, authors or institutions. `replacements` maps a normalized name to its new name,
 * and an empty new name drops the entity.
 */
function applyThesaurus(entities: Entities, replacements: ReadonlyMap<string, string>): Entities {
  if (replacements.size === 0) return entities;
  const keys = entities.names.map(keywordKey);
  const entityByKey = new Map(keys.map((key, entity) => [key, entity] as const).reverse());
  const targets = keys.map((key, entity) => {
    const name = replacements.get(key);
    if (name === "") return undefined;
    const existing = name === undefined ? entity : entityByKey.get(keywordKey(name));
    const id = existing === undefined ? keywordKey(name ?? "") : entities.ids[existing];
    return { id, name: name ?? entities.names[entity], country: entities.countries[existing ?? entity] };
  });
  const kept = [...new Map(targets.flatMap((target) => (target ? [[target.id, target]] : []))).values()];
  kept.sort((a, b) => compareText(a.id, b.id));
  const numbers = new Map(kept.map(({ id }, entity) => [id, entity]));
  const newNumbers = Int32Array.from(targets, (target) => (target ? (numbers.get(target.id) ?? -1) : -1));
  return {
    ids: kept.map(({ id }) => id),
    names: kept.map(({ name }) => name),
    countries: kept.map(({ country }) => country),
    ofPapers: dedupeRows(renumberRows(entities.ofPapers, newNumbers), kept.length),
  };
}

export async function loadCorpus(reader: CorpusReader, { networks, thesaurus }: BuildOptions): Promise<Corpus> {
  const papers = await reader.papers();
  const needs = new Set(networks.map(({ kind }) => REQUIRED_DATA[kind]));
  const ofPapers = { start: new Int32Array(papers.length + 1), items: new Int32Array() };
  const replacements = thesaurus ? resolveReplacements(thesaurus) : new Map();
  const nameReplacements = thesaurus?.coversNames ? replacements : new Map();
  const listed = await reader.entities("keywords");
  const titles = papers.map(({ title }) => title);
  const names = restoreKeywordCase({ titles, keywords: listed.ofPapers, keywordNames: listed.names });
  const rawKeywords = { ...listed, names };
  const values: Corpus["values"] = new Map();
  for (const attribute of distinct(networks.map(({ assortativity }) => assortativity))) {
    if (attribute && attribute !== "community") values.set(attribute, await reader.values(attribute));
  }
  return {
    papers,
    values,
    rawKeywords,
    keywords: applyThesaurus(rawKeywords, replacements),
    authors: applyThesaurus(await reader.entities("authors"), nameReplacements),
    institutions: needs.has("institutions")
      ? applyThesaurus(await reader.entities("institutions"), nameReplacements)
      : { ids: [], names: [], countries: [], ofPapers },
    references: needs.has("references") ? await reader.references() : { ofPapers, paperOfWork: new Int32Array() },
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
  return sequence(corpus.papers.length).filter((index) => {
    const { curation_status: status, is_seed, year } = corpus.papers[index];
    return (
      status !== "rejected" &&
      (scope === "all" || is_seed || (scope === "accepted" && status === "accepted")) &&
      (minYear === undefined || (year !== null && year >= minYear)) &&
      (maxYear === undefined || (year !== null && year <= maxYear)) &&
      (!isWanted || rowAt(corpus.rawKeywords.ofPapers, index).some((keyword) => isWanted[keyword]))
    );
  });
}
