// Decides which authorships are one person's. docs/methods/authors.md explains the rules to users.
import { countValues, distinct, groupBy, memoize } from "../common/collections.js";
import { DisjointSets } from "../common/disjoint-sets.js";
import { groupIndexes, rowAt } from "../common/sparse-rows.js";
import { compareText } from "../common/text.js";
import { linkByCoauthors } from "./coauthors.js";
import { isCommonInitial } from "./common-names.js";
import { isShortFor } from "./name-forms.js";
import { type NameWords, toNameWords } from "./names.js";
import { type Authorships, absorb, areDifferentPeople, overlap, type Person, type Signature } from "./person.js";
import { collectInstitutions, groupByEvidence } from "./same-name.js";

/** A name is checked against this many fuller names when asking whether several people share it. */
const MOST_FULLER_NAMES = 12;

/** The id of an author whom no rule joins to another. */
export const getOwnId = ({ id, orcid, key }: Signature): string => id ?? orcid ?? key;

/** Ranks the kinds of id that a person may take: OpenAlex's, another source's, an ORCID, and last the name. */
const rankId = (id: string): number => [/^A\d/, /:/, /^\d{4}-/, /^/].findIndex((kind) => kind.test(id));

/** Groups the signatures that share an id or an ORCID. Those with neither are grouped by name. */
function groupSignatures(signatures: Signature[]): number[][] {
  const sets = new DisjointSets(signatures.length);
  const firstWith = new Map<string, number>();
  for (const [at, signature] of signatures.entries()) {
    for (const id of [getOwnId(signature), signature.orcid]) {
      if (id) firstWith.set(id, sets.join(at, firstWith.get(id) ?? at));
    }
  }
  return [...groupBy(signatures.keys(), (at) => sets.root(at)).values()];
}

/** Whether a name without an id may stand for several people, as `Orlu, P.` does beside Petra and Pavel Orlu. */
function isSharedName(person: Person, others: Person[]): boolean {
  const [name] = person.names;
  const fuller: Person[] = [];
  for (const other of others) {
    if (other === person || ![...other.names].some((form) => isShortFor(name, form))) continue;
    if (areDifferentPeople(person, other) || fuller.some((earlier) => areDifferentPeople(earlier, other))) return true;
    if (fuller.push(other) === MOST_FULLER_NAMES) break;
  }
  return false;
}

class Identification {
  /** The id of the author of each authorship. */
  readonly ids: string[];
  private readonly words = new Map<string, NameWords>();

  constructor(private readonly input: Authorships) {
    const { signature, signatures } = input;
    const uses = groupIndexes(signature, signatures.length);
    const groups = groupSignatures(signatures).map((members) => ({
      members,
      id: members.map((at) => getOwnId(signatures[at])).sort((a, b) => rankId(a) - rankId(b) || compareText(a, b))[0],
    }));
    const idOfSignature = new Array<string>(signatures.length);
    for (const { members, id } of groups) for (const at of members) idOfSignature[at] = id;
    this.ids = Array.from(signature, (at) => idOfSignature[at]);

    // A person whose id comes with several short names is compared under the first in the alphabet.
    const getShort = ({ members }: { members: number[] }): string =>
      members.map((at) => signatures[at].short).sort(compareText)[0];
    const blocks = [...groupBy(groups, getShort).values()].flatMap((block) => this.splitByGivenName(block));
    for (const namesakes of blocks) {
      const [first] = namesakes[0].members;
      const isCommon = input.commonNames.has(namesakes[0].id) || isCommonInitial(signatures[first]);
      if (namesakes.length === 1 && !isCommon) continue;
      this.joinNamesakes(
        namesakes.map(({ members, id }) =>
          this.describe(
            id,
            members.flatMap((at) => [...rowAt(uses, at)]),
          ),
        ),
      );
    }
  }

  private readonly getWords = (signature: number): NameWords => {
    const { name } = this.input.signatures[signature];
    return memoize(this.words, name, () => toNameWords({ name }));
  };

  /** Splits people of one short name by the start of their given names, unless someone's initial could be any of them. */
  private splitByGivenName<Group extends { members: number[] }>(block: Group[]): Group[][] {
    if (block.length === 1) return [block];
    const parts = groupBy(block, ({ members }) => {
      const [start, ...others] = members.map((at) => this.getWords(at).given[0]?.slice(0, 2) ?? "");
      return start.length === 2 && others.every((other) => other === start) ? start : undefined;
    });
    return parts.has(undefined) ? [block] : [...parts.values()];
  }

  private describe(id: string, authorships: number[], isUncertain = false): Person {
    const { paper, signature, signatures } = this.input;
    const used = [...new Set(authorships.map((at) => signature[at]))].sort((a, b) => a - b);
    const ids = used.flatMap((at) => signatures[at].id ?? []);
    const orcids = new Set(used.flatMap((at) => signatures[at].orcid ?? []));
    return {
      id,
      authorships,
      papers: new Set(authorships.map((at) => paper[at])),
      names: new Set(used.map(this.getWords)),
      orcids,
      scopusIds: new Set(ids.filter((each) => each.startsWith("scopus:"))),
      isIdentified: ids.length + orcids.size > 0,
      isUncertain,
    };
  }

  /** Under a common name without an id, only papers that share a co-author or an institution are one person's. */
  private splitCommonName(person: Person): Person[] {
    const { id, authorships } = person;
    if (!this.input.commonNames.has(id)) return [person];
    const groups = groupByEvidence(
      authorships.sort((a, b) => a - b),
      this.input,
    );
    return groups.length === 1 ? [person] : groups.map((group) => this.describe(id, group));
  }

  /** Joins those of the people with one short name who are the same person. */
  private joinNamesakes(namesakes: Person[]): void {
    // The first of the people who are joined gives the id.
    namesakes.sort(
      (a, b) => rankId(a.id) - rankId(b.id) || b.authorships.length - a.authorships.length || compareText(a.id, b.id),
    );
    const { signature, signatures, commonNames } = this.input;
    const isShared = (person: Person): boolean =>
      isCommonInitial(signatures[signature[person.authorships[0]]]) || isSharedName(person, namesakes);
    const shared = new Set(namesakes.filter((person) => !person.isIdentified && isShared(person)));
    const people = [
      ...namesakes.filter((person) => !shared.has(person)).flatMap((person) => this.splitCommonName(person)),
      ...[...shared].flatMap(({ id, authorships }) =>
        authorships.sort((a, b) => a - b).map((at) => this.describe(id, [at], true)),
      ),
    ];
    if (people.length === 1) return;
    const sets = new DisjointSets(people.length);
    const join = (a: number, b: number): void => {
      const [first, second] = [sets.root(a), sets.root(b)].sort((x, y) => x - y);
      if (first === second || areDifferentPeople(people[first], people[second])) return;
      absorb(people[first], people[second]);
      sets.join(first, second);
    };
    const keysOf = people.map(({ authorships, isIdentified }) =>
      isIdentified ? distinct(authorships.map((at) => signatures[signature[at]].key)) : [],
    );
    for (const { a, b } of linkByCoauthors(people, this.input, this.getWords)) join(a, b);

    // A name without an id needs no co-author to join the only identified person of exactly that name. If the
    // name is common, they must share an institution.
    const holders = new Map<string, Set<number>>();
    for (const [at, keys] of keysOf.entries())
      for (const key of keys) memoize(holders, key, () => new Set()).add(sets.root(at));
    const institutions = new Map<number, Set<number>>();
    const getInstitutions = (at: number): Set<number> =>
      memoize(institutions, at, () => collectInstitutions(people[at].authorships, this.input));
    for (const [at, { id, isIdentified, isUncertain }] of people.entries()) {
      const [holder, rival] = holders.get(id) ?? [];
      if (isIdentified || isUncertain || holder === undefined || rival !== undefined) continue;
      if (!commonNames.has(id) || overlap(getInstitutions(holder), getInstitutions(at))) join(holder, at);
    }
    this.assignIds(people.filter((_, at) => sets.root(at) === at));
  }

  /**
   * People who share a name and have no id are numbered: `y wang#1`. Papers by one author have no co-author to tell
   * such people apart, so they stay together under the name.
   */
  private assignIds(people: Person[]): void {
    const { paper } = this.input;
    const isAlone = (at: number): boolean => paper[at - 1] !== paper[at] && paper[at + 1] !== paper[at];
    const namesakes = countValues(people.map(({ id }) => id));
    const counts = new Map<string, number>();
    for (const { id, authorships } of people) {
      const isNumbered = namesakes.get(id) !== 1 && !authorships.every(isAlone);
      if (isNumbered) counts.set(id, (counts.get(id) ?? 0) + 1);
      for (const at of authorships) this.ids[at] = isNumbered ? `${id}#${counts.get(id)}` : id;
    }
  }
}

/**
 * The id of the author of each authorship: a source's id, else an ORCID, else the key of a name. The result does not
 * depend on the order of imports, provided that papers and signatures come in an order that does not.
 */
export const identifyAuthors = (authorships: Authorships): string[] => new Identification(authorships).ids;
