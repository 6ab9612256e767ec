// Finds which people of one short name share co-authors.
import { isCommonInitial } from "./common-names.js";
import { namesAgree } from "./name-forms.js";
import type { NameWords } from "./names.js";
import { type Authorships, areDifferentPeople, type Person } from "./person.js";

/** Two people, as positions in a list with `a` before `b`, and the number of co-authors that they share. */
export type Link = { a: number; b: number; shared: number };

/** Only this many co-authors on each side of an author count, so that a list of thousands stays cheap. */
export const NEAREST_COAUTHORS = 15;
/** Of the people who have one co-author, each is compared with only the first this many. */
const MOST_COMPARED = 30;
/** A link is checked against this many of a person's strongest links. */
const MOST_RIVALS = 8;
/** A link outweighs a link to a different person if it has this many times as many shared co-authors. */
const CLEAR_LEAD = 3;
/** Unrelated teams often both have a `Wang, Y.`, so it takes two such co-authors to make a link. */
const COMMON_COAUTHOR_WEIGHT = 0.5;

/** For each short name among the co-authors, the people who have it, each with those co-authors' signatures. */
function indexCoauthors(people: Person[], { paper, signature, signatures }: Authorships): Map<number, number[]>[] {
  const index = new Map<string, Map<number, number[]>>();
  for (const [person, { authorships }] of people.entries()) {
    for (const own of authorships) {
      for (let at = own - NEAREST_COAUTHORS; at <= own + NEAREST_COAUTHORS; at++) {
        if (paper[at] !== paper[own]) continue;
        const { short } = signatures[signature[at]];
        if (short === signatures[signature[own]].short) continue;
        const holders = index.get(short) ?? new Map<number, number[]>();
        const known = holders.get(person);
        if (!known) index.set(short, holders.set(person, [signature[at]]));
        else if (!known.includes(signature[at])) known.push(signature[at]);
      }
    }
  }
  return [...index.values()].filter((holders) => holders.size > 1);
}

/** Visits the pairs of people who have one co-author, each with the signatures under which they have that co-author. */
function visitPairs(
  holders: Map<number, number[]>,
  visit: (a: number, ofA: number[], b: number, ofB: number[]) => void,
): void {
  const people = Array.from(holders.keys());
  const coauthors = Array.from(holders.values());
  for (let a = 0; a < Math.min(people.length, MOST_COMPARED); a++) {
    for (let b = a + 1; b < people.length; b++) visit(people[a], coauthors[a], people[b], coauthors[b]);
  }
}

/** Drops each link of a person who is linked about as strongly to someone who cannot be the same person. */
function dropDisputed(links: Link[], people: Person[]): Link[] {
  const strongest = people.map((): { other: number; shared: number }[] => []);
  for (const { a, b, shared } of links) {
    if (strongest[a].length < MOST_RIVALS) strongest[a].push({ other: b, shared });
    if (strongest[b].length < MOST_RIVALS) strongest[b].push({ other: a, shared });
  }
  const isDisputed = (from: number, to: number, shared: number): boolean =>
    strongest[from].some(
      (rival) =>
        rival.other !== to && rival.shared * CLEAR_LEAD > shared && areDifferentPeople(people[rival.other], people[to]),
    );
  return links.filter(({ a, b, shared }) => !isDisputed(a, b, shared) && !isDisputed(b, a, shared));
}

/**
 * The pairs of `people` who may be one person and share a co-author, the strongest first. Two co-authors are the same
 * if their names agree and they do not have different ORCIDs.
 */
export function linkByCoauthors(
  people: Person[],
  authorships: Authorships,
  getWords: (signature: number) => NameWords,
): Link[] {
  const { signatures } = authorships;
  const isSameCoauthor = (x: number, y: number): boolean => {
    if (x === y) return true;
    const one = signatures[x].orcid;
    const other = signatures[y].orcid;
    return one && other ? one === other : namesAgree(getWords(x), getWords(y));
  };
  const isCommon = (coauthor: number): boolean => isCommonInitial(signatures[coauthor]);
  const pairs = new Map<number, Link | null>();
  function compare(a: number, ofA: number[], b: number, ofB: number[]): void {
    const pair = a * people.length + b;
    if (!pairs.has(pair)) pairs.set(pair, areDifferentPeople(people[a], people[b]) ? null : { a, b, shared: 0 });
    const link = pairs.get(pair);
    if (link && ofA.some((x) => ofB.some((y) => isSameCoauthor(x, y))))
      link.shared += ofA.every(isCommon) || ofB.every(isCommon) ? COMMON_COAUTHOR_WEIGHT : 1;
  }
  for (const holders of indexCoauthors(people, authorships)) visitPairs(holders, compare);
  const links = [...pairs.values()].filter((link): link is Link => link !== null && link.shared >= 1);
  return dropDisputed(
    links.sort((x, y) => y.shared - x.shared || x.a - y.a || x.b - y.b),
    people,
  );
}
