// What is known of one person while authorships are being joined, and what shows two of them to be different people.
import type { SparseRows } from "../common/sparse-rows.js";
import { namesAgree } from "./name-forms.js";
import type { NameWords } from "./names.js";

/** One author as printed. `key` and `short` are the `nameKey` and `shortName`. */
export type Signature = { name: string; key: string; short: string; id?: string | null; orcid?: string | null };

/** The authors of all papers, paper after paper and each in its own order. `signatures[signature[at]]` is at `at`. */
export type Authorships = {
  paper: Int32Array;
  signature: Int32Array;
  signatures: Signature[];
  /** For each value of `paper`, a number for each of that paper's institutions. */
  institutions: SparseRows;
  /** The result of `findCommonNames` for the whole library. */
  commonNames: ReadonlySet<string>;
};

export type Person = {
  /** The id that the person has unless joined to another. */
  id: string;
  /** Positions in `Authorships`. */
  authorships: number[];
  papers: Set<number>;
  names: Set<NameWords>;
  orcids: Set<string>;
  scopusIds: Set<string>;
  /** Whether a source gave an id or an ORCID. Otherwise `id` is the name's key. */
  isIdentified: boolean;
  /** Whether this is a single authorship under a name that several people share. */
  isUncertain: boolean;
};

export function overlap<Item>(a: Set<Item>, b: Set<Item>): boolean {
  if (a.size > b.size) return overlap(b, a);
  for (const item of a) if (b.has(item)) return true;
  return false;
}

const differ = (a: Set<string>, b: Set<string>): boolean => a.size > 0 && b.size > 0 && !overlap(a, b);

/**
 * Whether `a` and `b` cannot be one person: they have different ORCIDs or Scopus ids, they are on one paper, or two of
 * their names disagree. Different OpenAlex ids prove nothing, since its older records give one person several.
 */
export function areDifferentPeople(a: Person, b: Person): boolean {
  if (differ(a.orcids, b.orcids) || differ(a.scopusIds, b.scopusIds)) return true;
  for (const name of a.names) {
    if (b.names.has(name)) continue;
    for (const other of b.names) if (!a.names.has(other) && !namesAgree(name, other)) return true;
  }
  return overlap(a.papers, b.papers);
}

/** Adds all that is known of `other` to `person`. */
export function absorb(person: Person, other: Person): void {
  for (const authorship of other.authorships) person.authorships.push(authorship);
  for (const paper of other.papers) person.papers.add(paper);
  for (const name of other.names) person.names.add(name);
  for (const orcid of other.orcids) person.orcids.add(orcid);
  for (const id of other.scopusIds) person.scopusIds.add(id);
}
