import { compareText } from "../common/text.js";
import { hashedId } from "../duplicates/paper-id.js";
import type { Doi } from "../records/identifiers.js";
import { joinAcrossLists } from "./across-lists.js";
import { chooseDois } from "./dois.js";
import { WorkGroups } from "./groups.js";
import { parseReference } from "./parse.js";
import type { Description } from "./reference.js";
import { IDENTIFIERS, matchingRules, SPELLING } from "./rules.js";
import type { Entry } from "./traits.js";
import { traitsOf } from "./traits.js";

const LONGEST_JOURNAL_NAME = 60;

/** A venue is taken for a journal once two authors are cited with a volume of it. Any other may be a book. */
export function journalsAmong(entries: readonly Entry[]): Set<string> {
  const firstAuthors = new Map<string, string>();
  const journals = new Set<string>();
  for (const { traits } of entries) {
    if (!traits.venue || !traits.volume) continue;
    const first = firstAuthors.get(traits.venue);
    if (first === undefined) firstAuthors.set(traits.venue, traits.author);
    else if (first !== traits.author) journals.add(traits.venue);
  }
  return journals;
}

/** Whether a reference points to one work. `(2018)` and `[Anonymous], 2012, NATURE` would link unrelated papers. */
export function isIdentified({ traits }: Entry, journals: ReadonlySet<string>): boolean {
  const { known, doi, pmid, lens, author, year, title, venue, volume, page } = traits;
  if (known || doi || pmid || lens) return true;
  if (author) return Boolean(title || page || (venue && (year || volume || !journals.has(venue))));
  if (venue && volume && page) return true;
  if (!title && volume && venue.length < LONGEST_JOURNAL_NAME) return false;
  const name = `${title} ${venue}`.trim();
  // Two words, a report's number, or a script that has no spaces.
  return !journals.has(name) && /\p{L}/u.test(name) && /[ \d]|[^ -~]{4}/.test(name);
}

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
