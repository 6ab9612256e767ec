import { distinctBy } from "../common/collections.js";
import { compareText, fold } from "../common/text.js";
import type { CitedWork } from "./match.js";

type List = readonly CitedWork[];

const authorOf = ({ description }: CitedWork): string => fold(description.author ?? "").slice(0, 5);

/** Tells whether a work could be one of `works` under another spelling, or under a bare OpenAlex number. */
function couldBeAmong(works: List): (work: CitedWork) => boolean {
  const authors = new Set(works.map(authorOf));
  const yearsOf = (some: List): Set<number | undefined> => new Set(some.map(({ description }) => description.year));
  const [years, anonymousYears] = [yearsOf(works), yearsOf(works.filter((work) => !authorOf(work)))];
  return (work) => {
    const { year } = work.description;
    if (authorOf(work) && authors.has(authorOf(work))) return true;
    const possible = authorOf(work) ? anonymousYears : years;
    return possible.size > 0 && (year === undefined || possible.has(undefined) || possible.has(year));
  };
}

const longestFirst = (a: List, b: List): number =>
  b.length - a.length || compareText(a.map(({ id }) => id).join(), b.map(({ id }) => id).join());

/**
 * The works that a paper cites, each once, from the lists that different sources give for it. One list counts whole:
 * OpenAlex's, unless it is under half as long as another. The others add their known works, and any other work that
 * cannot be one already counted.
 */
export function citedOnce(openAlex: List, texts: readonly List[]): CitedWork[] {
  const spelt = texts.toSorted(longestFirst);
  const lists = openAlex.length * 2 >= (spelt[0]?.length ?? 0) ? [openAlex, ...spelt] : [...spelt, openAlex];
  const cited = distinctBy(lists[0], ({ id }) => id);
  for (const list of lists.slice(1)) {
    if (list.length === 0) continue;
    const [counted, listed] = [cited, list].map((works) => new Set(works.map(({ id }) => id)));
    const maybeCounted = couldBeAmong(cited.filter(({ id }) => !listed.has(id)));
    for (const work of distinctBy(list, ({ id }) => id)) {
      if (!counted.has(work.id) && (work.known || !maybeCounted(work))) cited.push(work);
    }
  }
  return cited;
}
