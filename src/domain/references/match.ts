// Finds the work that each reference in a library cites. docs/methods/references.md explains the method to users.

import { compareText } from "../common/text.js";
import { hashId } from "../duplicates/paper-id.js";
import type { Doi } from "../records/identifiers.js";
import { joinAcrossLists } from "./across-lists.js";
import { chooseDois } from "./dois.js";
import { WorkGroups } from "./groups.js";
import { normalizeReference, type ReferenceEntry } from "./normalize.js";
import { parseReference } from "./parse.js";
import type { ReferenceFields } from "./reference.js";
import { createMatchingRules, IDENTIFIERS, SPELLING } from "./rules.js";

/** A work that has an id before matching: a paper of the library, or a cited work whose metadata came from OpenAlex. */
export type KnownWork = ReferenceFields & { id: string };

/** The work that a reference was matched to. `known` is true if it is a `KnownWork`. */
export type MatchedWork = { id: string; known: boolean; description: ReferenceFields };

export type CitingPaper = {
  /** The paper's references as text, in one list for each source that gives them. */
  texts: readonly (readonly string[])[];
  /** The ids of the known works in its OpenAlex list. */
  known?: readonly string[];
};

const LONGEST_JOURNAL_NAME = 60;

/**
 * The venues that are journals: those cited with a volume under two different first authors. Any other may be a book.
 */
function findJournals(entries: readonly ReferenceEntry[]): Set<string> {
  const firstAuthors = new Map<string, string>();
  const journals = new Set<string>();
  for (const { normalized } of entries) {
    if (!normalized.venue || !normalized.volume) continue;
    const first = firstAuthors.get(normalized.venue);
    if (first === undefined) firstAuthors.set(normalized.venue, normalized.author);
    else if (first !== normalized.author) journals.add(normalized.venue);
  }
  return journals;
}

/**
 * Whether a reference says enough to identify one work. Matching `(2018)` or `[Anonymous], 2012, NATURE` would link
 * unrelated papers.
 */
function isIdentified({ normalized }: ReferenceEntry, journals: ReadonlySet<string>): boolean {
  const { known, doi, pmid, lens, author, year, title, venue, volume, page } = normalized;
  if (known || doi || pmid || lens) return true;
  if (author) return Boolean(title || page || (venue && (year || volume || !journals.has(venue))));
  if (venue && volume && page) return true;
  if (!title && volume && venue.length < LONGEST_JOURNAL_NAME) return false;
  const name = `${title} ${venue}`.trim();
  // Without an author, the name must have two words, a report's number, or a script that is written without spaces.
  return !journals.has(name) && /\p{L}/u.test(name) && /[ \d]|[^ -~]{4}/.test(name);
}

/**
 * One entry for each known work and each distinct spelling. Both are sorted, so that the order of import has no effect.
 */
function buildEntries(papers: readonly CitingPaper[], known: readonly KnownWork[]): ReferenceEntry[] {
  const citationCounts = new Map<string, number>();
  for (const { texts } of papers) {
    for (const list of texts) for (const raw of list) citationCounts.set(raw, (citationCounts.get(raw) ?? 0) + 1);
  }
  const venues = new Map<string, string>();
  const entries = known
    .toSorted((a, b) => compareText(a.id, b.id))
    .map(
      (work): ReferenceEntry => ({
        name: work.id,
        description: work,
        normalized: normalizeReference(work, venues, work.id),
        citationCount: 0,
      }),
    );
  for (const name of [...citationCounts.keys()].sort()) {
    const description = parseReference(name);
    entries.push({
      name,
      description,
      normalized: normalizeReference(description, venues),
      citationCount: citationCounts.get(name) ?? 0,
    });
  }
  return entries;
}

/** For each paper that has reference lists from several sources, those lists as entry numbers. */
function findParallelLists(papers: readonly CitingPaper[], entries: readonly ReferenceEntry[]): number[][][] {
  const parallel = papers
    .map(({ texts, known = [] }) => [known, ...texts].filter((list) => list.length > 0))
    .filter((lists) => lists.length > 1);
  if (parallel.length === 0) return [];
  const items = new Map(entries.map(({ name }, item) => [name, item]));
  return parallel.map((lists) => lists.map((list) => list.flatMap((name) => items.get(name) ?? [])));
}

/** How fully an entry describes its work. The entry with the highest score describes its group. */
const scoreDetail = ({ normalized: { known, author, title, year, volume, page } }: ReferenceEntry): number =>
  (known ? 32 : 0) + (author ? 8 : 0) + (title ? 4 : 0) + (year ? 4 : 0) + (volume ? 1 : 0) + (page ? 1 : 0);

function mapSpellingsToWorks(groups: WorkGroups, entries: readonly ReferenceEntry[]): Map<string, MatchedWork> {
  const best = [...entries];
  const dois = new Array<string>(entries.length).fill("");
  entries.forEach((entry, item) => {
    const root = groups.root(item);
    if (
      root !== item &&
      (scoreDetail(entry) - scoreDetail(best[root]) || entry.citationCount - best[root].citationCount) > 0
    )
      best[root] = entry;
    dois[root] ||= entry.normalized.doi;
  });
  // A DOI that several known works share can end up in several groups. Only the first gets an id made from it.
  const firstRootByDoi = new Map<string, number>();
  for (let root = dois.length - 1; root >= 0; root--) if (dois[root]) firstRootByDoi.set(dois[root], root);
  const buildWork = (root: number): MatchedWork => {
    const { name, description, normalized } = best[root];
    if (normalized.known) return { id: name, known: true, description };
    description.doi = (dois[root] || undefined) as Doi | undefined;
    const id = dois[root] && firstRootByDoi.get(dois[root]) === root ? hashId("doi", dois[root]) : hashId("ref", name);
    return { id, known: false, description };
  };
  const works = new Array<MatchedWork | undefined>(entries.length).fill(undefined);
  const bySpelling = new Map<string, MatchedWork>();
  entries.forEach(({ name, normalized }, item) => {
    if (normalized.known) return;
    const root = groups.root(item);
    works[root] ??= buildWork(root);
    bySpelling.set(name, works[root]);
  });
  return bySpelling;
}

/**
 * Maps the text of each reference to the work that it cites. A reference that identifies no single work is left out.
 */
export function matchReferences(papers: readonly CitingPaper[], known: readonly KnownWork[]): Map<string, MatchedWork> {
  const all = buildEntries(papers, known);
  chooseDois(all);
  const journals = findJournals(all);
  const entries = all.filter((entry) => isIdentified(entry, journals));
  const groups = new WorkGroups(entries);
  for (const identifier of IDENTIFIERS) groups.joinEqual([identifier]);
  groups.joinEqual(SPELLING.required, SPELLING.optional);
  for (const rule of createMatchingRules(journals)) groups.apply(rule);
  joinAcrossLists(groups, findParallelLists(papers, entries));
  return mapSpellingsToWorks(groups, entries);
}
