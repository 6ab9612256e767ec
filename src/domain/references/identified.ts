import type { Entry } from "./entry.js";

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
