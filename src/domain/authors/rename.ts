// Applies a thesaurus to authors or institutions. Its rules name spellings, so they can separate as well as join.
import { groupBy, sumBy } from "../common/collections.js";
import { compareText, keywordKey } from "../common/text.js";
import { resolveReplacements, type Thesaurus } from "../keywords/thesaurus.js";

/** One way in which the author or institution `id` is written, and how often. */
export type Spelling = {
  id: string;
  name: string;
  /** The ids that came with it: the source's, and an ORCID or ROR id. */
  givenIds: string[];
  /** The id and DOI of its paper, if a label names that paper. */
  paperIds: string[];
  uses: number;
  /** Whether this is the name under which `id` is shown. */
  isShown: boolean;
};

export type Renamed = { id: string; name: string };

/** A label for a name on one paper: `Wang, Yao @ 10.5555/fen.1`. */
const ON_ONE_PAPER = /^(.+) @ (\S+)$/;

/** The ids and DOIs, in lower case, of the papers that labels name. */
export const listNamedPapers = ({ replacements }: Thesaurus): string[] =>
  replacements.flatMap(([label]) => ON_ONE_PAPER.exec(label)?.[2].toLowerCase() ?? []);

/**
 * The new id and name of each spelling, or `null` where it is dropped. A rule moves the spelling that it names to the
 * author of the new name, or to a new author. Spellings without a rule follow the one that is shown, unless its rule
 * replaces it by itself: that sets it apart from them.
 */
export function renameSpellings(
  spellings: Spelling[],
  thesaurus: Thesaurus,
  toNameKey: (name: string) => string,
): (Renamed | null)[] {
  const toKey = (label: string): string => {
    const [, name, paper] = ON_ONE_PAPER.exec(label) ?? [];
    return name === undefined ? toNameKey(label) : `${toNameKey(name)} @ ${paper.toLowerCase()}`;
  };
  const newNames = resolveReplacements(thesaurus, toKey);
  const setApart = new Set(thesaurus.replacements.flatMap(([label, name]) => (label === name ? toKey(label) : [])));
  const nameKeys = spellings.map(({ name }) => toNameKey(name));
  // The most specific label that has a rule applies: the paper's, then an id's, then the name's.
  const labels = spellings.map(({ id, givenIds, paperIds }, at) =>
    [
      ...paperIds.map((paper) => `${nameKeys[at]} @ ${paper}`),
      ...givenIds.map(toNameKey),
      ...(id.includes("#") ? [toNameKey(id)] : []),
      nameKeys[at],
    ].find((label) => newNames.has(label)),
  );
  const labelled = groupBy(spellings.keys(), (at) => labels[at]);

  const targets = new Map<string, Renamed | null>([["", null]]);
  for (const name of newNames.values()) {
    if (targets.has(name)) continue;
    const key = toKey(name);
    const holders = groupBy(setApart.has(key) ? [] : (labelled.get(key) ?? []), (at) => spellings[at].id);
    const [holder] = [...holders]
      .map(([id, own]) => ({ id, first: own[0], uses: sumBy(own, (at) => spellings[at].uses) }))
      .sort((a, b) => b.uses - a.uses || compareText(a.id, b.id));
    const isId = holder !== undefined && nameKeys[holder.first] !== key;
    targets.set(name, { id: holder?.id ?? keywordKey(name), name: isId ? spellings[holder.first].name : name });
  }

  const ownLabels = new Set(thesaurus.replacements.map(([label]) => toKey(label)));
  const getTarget = (label: string): Renamed | null => targets.get(newNames.get(label) ?? "") ?? null;
  // A namesake of the author whom a rule leads to is not moved by that rule.
  const moved = labels.map((label, at) => {
    if (label === undefined) return undefined;
    const target = getTarget(label);
    return ownLabels.has(label) || target?.id === spellings[at].id ? target : spellings[at];
  });
  const followed = new Map<string, Renamed | null>();
  for (const [at, { id, isShown }] of spellings.entries()) {
    const target = moved[at];
    if (isShown && target !== undefined && labels[at] === nameKeys[at] && !setApart.has(nameKeys[at]))
      followed.set(id, target);
  }
  return spellings.map((spelling, at) => {
    const target = moved[at] === undefined ? followed.get(spelling.id) : moved[at];
    return target === undefined ? spelling : target;
  });
}
