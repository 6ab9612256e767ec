import { distinct } from "../../domain/common/collections.js";
import { renumbered, rowAt, sequence, withoutRepeats } from "../../domain/common/sparse-rows.js";
import { compareText, keywordKey, unaccent } from "../../domain/common/text.js";
import { withoutCapitals } from "../../domain/keywords/capitals.js";
import { finalNames } from "../../domain/keywords/thesaurus.js";
import type { BuildOptions, NetworkSpec, PaperAttribute } from "../../domain/networks/build-options.js";
import { SOURCE_OF } from "./empty-networks.js";
import type { CitedWorkLabel, CorpusPaper, CorpusReader, Entities, References } from "./ports.js";

/** The library in memory, as far as a recipe needs it, with its thesaurus applied. */
export type Corpus = {
  papers: CorpusPaper[];
  authors: Entities;
  keywords: Entities;
  /** Before the thesaurus. */
  rawKeywords: Entities;
  institutions: Entities;
  references: References;
  workAt(work: number): CitedWorkLabel;
  values: Map<PaperAttribute, (string | null)[]>;
};

function renamed(entities: Entities, finals: ReadonlyMap<string, string>): Entities {
  if (finals.size === 0) return entities;
  const keys = entities.names.map(keywordKey);
  const bearers = new Map(keys.map((key, entity) => [key, entity] as const).reverse());
  const targets = keys.map((key, entity) => {
    const name = finals.get(key);
    if (name === "") return undefined;
    const bearer = name === undefined ? entity : bearers.get(keywordKey(name));
    const id = bearer === undefined ? keywordKey(name ?? "") : entities.ids[bearer];
    return { id, name: name ?? entities.names[entity], country: entities.countries[bearer ?? entity] };
  });
  const kept = [...new Map(targets.flatMap((target) => (target ? [[target.id, target]] : []))).values()];
  kept.sort((a, b) => compareText(a.id, b.id));
  const numbers = new Map(kept.map(({ id }, entity) => [id, entity]));
  const newNumbers = Int32Array.from(targets, (target) => (target ? (numbers.get(target.id) ?? -1) : -1));
  return {
    ids: kept.map(({ id }) => id),
    names: kept.map(({ name }) => name),
    countries: kept.map(({ country }) => country),
    ofPapers: withoutRepeats(renumbered(entities.ofPapers, newNumbers), kept.length),
  };
}

export async function loadCorpus(reader: CorpusReader, { networks, thesaurus }: BuildOptions): Promise<Corpus> {
  const papers = await reader.papers();
  const needs = new Set(networks.map(({ kind }) => SOURCE_OF[kind]));
  const ofPapers = { start: new Int32Array(papers.length + 1), items: new Int32Array() };
  const finals = thesaurus ? finalNames(thesaurus) : new Map();
  const nameFinals = thesaurus?.coversNames ? finals : new Map();
  const listed = await reader.entities("keywords");
  const titles = papers.map(({ title }) => title);
  const names = withoutCapitals({ titles, keywords: listed.ofPapers, keywordNames: listed.names });
  const rawKeywords = { ...listed, names };
  const values: Corpus["values"] = new Map();
  for (const attribute of distinct(networks.map(({ assortativity }) => assortativity))) {
    if (attribute && attribute !== "community") values.set(attribute, await reader.values(attribute));
  }
  return {
    papers,
    values,
    rawKeywords,
    keywords: renamed(rawKeywords, finals),
    authors: renamed(await reader.entities("authors"), nameFinals),
    institutions: needs.has("institutions")
      ? renamed(await reader.entities("institutions"), nameFinals)
      : { ids: [], names: [], countries: [], ofPapers },
    references: needs.has("references") ? await reader.references() : { ofPapers, paperOfWork: new Int32Array() },
    workAt: networks.some(({ kind }) => kind === "cocitation")
      ? await reader.sharedWorks()
      : (work) => ({ id: String(work), openalex: null }),
  };
}

/** The places of the papers that a network is made from. With a year limit, a paper without a year is left out. */
export function papersFor(
  spec: Pick<NetworkSpec, "scope" | "minYear" | "maxYear" | "keywordFilter">,
  corpus: Corpus,
): Int32Array {
  const { scope, minYear, maxYear, keywordFilter } = spec;
  const pieces = keywordFilter?.map(unaccent);
  const isWanted =
    pieces && corpus.rawKeywords.names.map(unaccent).map((name) => pieces.some((piece) => name.includes(piece)));
  return sequence(corpus.papers.length).filter((place) => {
    const { curation_status: status, is_seed, year } = corpus.papers[place];
    return (
      status !== "rejected" &&
      (scope === "all" || is_seed || (scope === "accepted" && status === "accepted")) &&
      (minYear === undefined || (year !== null && year >= minYear)) &&
      (maxYear === undefined || (year !== null && year <= maxYear)) &&
      (!isWanted || rowAt(corpus.rawKeywords.ofPapers, place).some((keyword) => isWanted[keyword]))
    );
  });
}
