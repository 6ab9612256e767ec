// Divides the papers under one common name into those that have evidence of being one person's.
import { groupBy } from "../common/collections.js";
import { DisjointSets } from "../common/disjoint-sets.js";
import { rowAt } from "../common/sparse-rows.js";
import { NEAREST_COAUTHORS } from "./coauthors.js";
import { isCommonInitial } from "./common-names.js";
import type { Authorships } from "./person.js";

/** A paper with more institutions than this says too little about where one of its authors works. */
const MOST_INSTITUTIONS = 15;

function listInstitutions(authorship: number, { paper, institutions }: Authorships): number[] {
  const listed = rowAt(institutions, paper[authorship]);
  return listed.length > MOST_INSTITUTIONS ? [] : [...listed];
}

/** The institutions of the papers of `authorships`. */
export const collectInstitutions = (authorships: number[], input: Authorships): Set<number> =>
  new Set(authorships.flatMap((at) => listInstitutions(at, input)));

/**
 * Groups the authorships of one name whose papers share a co-author or an institution, directly or through others.
 * Co-authors must be spelled alike here. `linkByCoauthors` later finds those who are written in two ways, and
 * weighs those with a name like `Wang, Y.`
 */
export function groupByEvidence(authorships: number[], input: Authorships): number[][] {
  const { paper, signature, signatures } = input;
  const sets = new DisjointSets(authorships.length);
  const firstWith = new Map<string | number, number>();
  for (const [index, own] of authorships.entries()) {
    const evidence: (string | number)[] = listInstitutions(own, input);
    for (let at = own - NEAREST_COAUTHORS; at <= own + NEAREST_COAUTHORS; at++) {
      if (paper[at] !== paper[own] || signature[at] === signature[own]) continue;
      const coauthor = signatures[signature[at]];
      if (!isCommonInitial(coauthor)) evidence.push(coauthor.key);
    }
    for (const item of evidence) firstWith.set(item, sets.join(index, firstWith.get(item) ?? index));
  }
  const groups = groupBy(authorships.keys(), (index) => sets.root(index));
  return [...groups.values()].map((indexes) => indexes.map((index) => authorships[index]));
}
