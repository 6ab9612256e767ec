/** Loads keywords, authors and the like with the thesaurus applied, for networks, counts and analyses alike. */

import { dedupeRows, renumberRows } from "../../domain/common/sparse-rows.js";
import { compareText, keywordKey } from "../../domain/common/text.js";
import { restoreKeywordCase } from "../../domain/keywords/capitals.js";
import { type CountingChoices, joinedKeywordKey, type KeywordChoice } from "../../domain/keywords/choice.js";
import { resolveReplacements, type Thesaurus } from "../../domain/keywords/thesaurus.js";
import type { CorpusPaper, CorpusReader, CountedKind, Entities } from "./ports.js";

/** Renames, merges and drops keywords, sources or countries. Names with the same `toKey` are one name. */
function applyReplacements(entities: Entities, thesaurus: Thesaurus, toKey: (name: string) => string): Entities {
  const replacements = resolveReplacements(thesaurus, toKey);
  if (replacements.size === 0) return entities;
  const keys = entities.names.map(toKey);
  const entityByKey = new Map(keys.map((key, entity) => [key, entity] as const).reverse());
  const targets = keys.map((key, entity) => {
    const name = replacements.get(key);
    if (name === "") return undefined;
    const existing = name === undefined ? entity : entityByKey.get(toKey(name));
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

/** Every thesaurus applies to keywords. A VOSviewer thesaurus also applies to names. */
export const applyThesaurus = (
  entities: Entities,
  kind: CountedKind,
  { thesaurus, keywords }: CountingChoices,
): Entities =>
  thesaurus && (kind === "keywords" || thesaurus.coversNames)
    ? applyReplacements(entities, thesaurus, kind === "keywords" && keywords ? joinedKeywordKey : keywordKey)
    : entities;

/** The keywords of one vocabulary, before any thesaurus. The titles show how to spell those that are in capitals. */
export async function loadRawKeywords(
  reader: CorpusReader,
  papers: readonly CorpusPaper[],
  choice: KeywordChoice | undefined,
): Promise<Entities> {
  const listed = await reader.entities("keywords", choice);
  const titles = papers.map(({ title }) => title);
  return { ...listed, names: restoreKeywordCase({ titles, keywords: listed.ofPapers, keywordNames: listed.names }) };
}

export async function loadEntities(
  reader: CorpusReader,
  kind: CountedKind,
  papers: readonly CorpusPaper[],
  choices: CountingChoices,
): Promise<Entities> {
  // A rule may name one of several spellings of an author or institution, and only the store knows those.
  if (kind === "authors" || kind === "institutions")
    return reader.entities(kind, undefined, choices.thesaurus?.coversNames ? choices.thesaurus : undefined);
  const raw = kind === "keywords" ? loadRawKeywords(reader, papers, choices.keywords) : reader.entities(kind);
  return applyThesaurus(await raw, kind, choices);
}
