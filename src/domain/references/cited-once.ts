import { distinctBy, pickBest } from "../common/collections.js";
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

/** Two lists that share this many works, and a quarter of the shorter, are two readings of one whole reference list. */
const FEWEST_SHARED = 3;

/**
 * Removes from `cited` a work that `known` may be another spelling of: one of `unmatched`, by the same author or from the
 * same year if there is one.
 */
function removeOtherSpelling(cited: Set<MatchedWork>, unmatched: WorkList, known: MatchedWork): void {
  const spelling = pickBest(
    unmatched.filter((work) => !work.known && cited.has(work)),
    (work) => getAuthorKey(work) === getAuthorKey(known),
    (work) => work.description.year === known.description.year,
    (work) => getAuthorKey(work) === "",
  );
  if (spelling) cited.delete(spelling);
}

/**
 * Combines the reference lists that different sources give for one paper, so that it cites each work once. One list is
 * taken in full: OpenAlex's, unless it is under half as long as another. Each other list adds its known works, and any
 * other work that cannot be one already counted.
 *
 * Scopus and Web of Science both give the whole list, but may spell a work so differently that nothing links the two. So
 * where two lists of text overlap, the paper never gets more works than the longer has.
 */
export function combineReferenceLists(openAlex: WorkList, texts: readonly WorkList[]): MatchedWork[] {
  const textLists = texts.toSorted(longestFirst);
  const [first, ...others] =
    openAlex.length * 2 >= (textLists[0]?.length ?? 0) ? [openAlex, ...textLists] : [...textLists, openAlex];
  const cited = new Set(distinctBy(first, ({ id }) => id));
  for (const list of others) {
    if (list.length === 0) continue;
    const [counted, listed] = [[...cited], list].map((works) => new Set(works.map(({ id }) => id)));
    const unmatched = [...cited].filter(({ id }) => !listed.has(id));
    const shared = cited.size - unmatched.length;
    const isSameList = first !== openAlex && list !== openAlex && shared >= FEWEST_SHARED && shared * 4 >= listed.size;
    const most = isSameList ? first.length : Infinity;
    const maybeCounted = createOverlapTest(unmatched);
    const extra = distinctBy(list, ({ id }) => id).filter(({ id }) => !counted.has(id));
    for (const work of extra.filter(({ known }) => known)) {
      if (cited.size >= most) removeOtherSpelling(cited, unmatched, work);
      cited.add(work);
    }
    for (const work of extra) if (cited.size < most && !maybeCounted(work)) cited.add(work);
  }
  return [...cited];
}
