import { distinctBy } from "../common/collections.js";
import { compareText, fold } from "../common/text.js";
import type { MatchedWork } from "./match.js";

type WorkList = readonly MatchedWork[];

const getAuthorKey = ({ description }: MatchedWork): string => fold(description.author ?? "").slice(0, 5);

/**
 * Returns a test of whether a work could be one of `works` under another spelling, or under an OpenAlex id that has no
 * metadata. The test uses only the first author and the year.
 */
function createOverlapTest(works: WorkList): (work: MatchedWork) => boolean {
  const authors = new Set(works.map(getAuthorKey));
  const collectYears = (subset: WorkList): Set<number | undefined> =>
    new Set(subset.map(({ description }) => description.year));
  const [years, anonymousYears] = [collectYears(works), collectYears(works.filter((work) => !getAuthorKey(work)))];
  return (work) => {
    const { year } = work.description;
    if (getAuthorKey(work) && authors.has(getAuthorKey(work))) return true;
    const possible = getAuthorKey(work) ? anonymousYears : years;
    return possible.size > 0 && (year === undefined || possible.has(undefined) || possible.has(year));
  };
}

const longestFirst = (a: WorkList, b: WorkList): number =>
  b.length - a.length || compareText(a.map(({ id }) => id).join(), b.map(({ id }) => id).join());

/**
 * Combines the reference lists that different sources give for one paper, so that it cites each work once. One list is
 * taken in full: OpenAlex's, unless it is under half as long as another. Each other list adds its known works, and any
 * other work that cannot be one already counted.
 */
export function combineReferenceLists(openAlex: WorkList, texts: readonly WorkList[]): MatchedWork[] {
  const textLists = texts.toSorted(longestFirst);
  const lists =
    openAlex.length * 2 >= (textLists[0]?.length ?? 0) ? [openAlex, ...textLists] : [...textLists, openAlex];
  const cited = distinctBy(lists[0], ({ id }) => id);
  for (const list of lists.slice(1)) {
    if (list.length === 0) continue;
    const [counted, listed] = [cited, list].map((works) => new Set(works.map(({ id }) => id)));
    const maybeCounted = createOverlapTest(cited.filter(({ id }) => !listed.has(id)));
    for (const work of distinctBy(list, ({ id }) => id)) {
      if (!counted.has(work.id) && (work.known || !maybeCounted(work))) cited.push(work);
    }
  }
  return cited;
}
