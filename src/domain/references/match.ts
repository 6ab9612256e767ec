import type { Doi } from "../identifiers.js";
import { hashedId } from "../identity/paper-id.js";
import { compareText } from "../text.js";
import { joinAcrossLists } from "./across-lists.js";
import type { Description } from "./description.js";
import { chooseDois } from "./dois.js";
import type { Entry } from "./entry.js";
import { WorkGroups } from "./groups.js";
import { isIdentified, journalsAmong } from "./identified.js";
import { parseReference } from "./parse.js";
import { IDENTIFIERS, matchingRules, SPELLING } from "./rules.js";
import { traitsOf } from "./traits.js";

/** A work with an id of its own: a paper of the library, or an outside work that OpenAlex has described. */
export type KnownWork = Description & { id: string };

export type CitedWork = { id: string; known: boolean; description: Description };

export type CitingPaper = {
  /** One list for each source that spells its references out. */
  texts: readonly (readonly string[])[];
  /** The ids of the known works in its OpenAlex list. */
  known?: readonly string[];
};

/** Known works by id, then spellings in order, so that nothing later depends on the order of import. */
function entriesOf(papers: readonly CitingPaper[], known: readonly KnownWork[]): Entry[] {
  const weights = new Map<string, number>();
  for (const { texts } of papers) {
    for (const list of texts) for (const raw of list) weights.set(raw, (weights.get(raw) ?? 0) + 1);
  }
  const venues = new Map<string, string>();
  const entries = known
    .toSorted((a, b) => compareText(a.id, b.id))
    .map((work): Entry => ({ name: work.id, description: work, traits: traitsOf(work, venues, work.id), weight: 0 }));
  for (const name of [...weights.keys()].sort()) {
    const description = parseReference(name);
    entries.push({ name, description, traits: traitsOf(description, venues), weight: weights.get(name) ?? 0 });
  }
  return entries;
}

/** For each paper with several lists, those lists as entry numbers. */
function parallelLists(papers: readonly CitingPaper[], entries: readonly Entry[]): number[][][] {
  const parallel = papers
    .map(({ texts, known = [] }) => [known, ...texts].filter((list) => list.length > 0))
    .filter((lists) => lists.length > 1);
  if (parallel.length === 0) return [];
  const items = new Map(entries.map(({ name }, item) => [name, item]));
  return parallel.map((lists) => lists.map((list) => list.flatMap((name) => items.get(name) ?? [])));
}

const detailOf = ({ traits: { known, author, title, year, volume, page } }: Entry): number =>
  (known ? 32 : 0) + (author ? 8 : 0) + (title ? 4 : 0) + (year ? 4 : 0) + (volume ? 1 : 0) + (page ? 1 : 0);

function worksOf(groups: WorkGroups, entries: readonly Entry[]): Map<string, CitedWork> {
  const best = [...entries];
  const dois = new Array<string>(entries.length).fill("");
  entries.forEach((entry, item) => {
    const root = groups.root(item);
    if (root !== item && (detailOf(entry) - detailOf(best[root]) || entry.weight - best[root].weight) > 0)
      best[root] = entry;
    dois[root] ||= entry.traits.doi;
  });
  // A DOI that several known works share stays with several groups, and can name only the first.
  const holders = new Map<string, number>();
  for (let root = dois.length - 1; root >= 0; root--) if (dois[root]) holders.set(dois[root], root);
  const workAt = (root: number): CitedWork => {
    const { name, description, traits } = best[root];
    if (traits.known) return { id: name, known: true, description };
    description.doi = (dois[root] || undefined) as Doi | undefined;
    const id = dois[root] && holders.get(dois[root]) === root ? hashedId("doi", dois[root]) : hashedId("ref", name);
    return { id, known: false, description };
  };
  const works = new Array<CitedWork | undefined>(entries.length).fill(undefined);
  const bySpelling = new Map<string, CitedWork>();
  entries.forEach(({ name, traits }, item) => {
    if (traits.known) return;
    const root = groups.root(item);
    works[root] ??= workAt(root);
    bySpelling.set(name, works[root]);
  });
  return bySpelling;
}

/** The work that each spelling cites. A reference that points to no one work is left out. */
export function matchReferences(papers: readonly CitingPaper[], known: readonly KnownWork[]): Map<string, CitedWork> {
  const all = entriesOf(papers, known);
  chooseDois(all);
  const journals = journalsAmong(all);
  const entries = all.filter((entry) => isIdentified(entry, journals));
  const groups = new WorkGroups(entries);
  for (const identifier of IDENTIFIERS) groups.joinEqual([identifier]);
  groups.joinEqual(SPELLING.required, SPELLING.optional);
  for (const rule of matchingRules(journals)) groups.apply(rule);
  joinAcrossLists(groups, parallelLists(papers, entries));
  return worksOf(groups, entries);
}
