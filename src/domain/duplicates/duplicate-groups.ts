import { DisjointSets } from "../common/disjoint-sets.js";
import { RECORD_FIELDS, type RecordField } from "./field-agreement.js";
import type { MatchResult } from "./match.js";
import { DECISIVE_FIELDS } from "./rules.js";

/** Two groups are compared through at most this many records each, so that a group of many copies stays cheap. */
const SAMPLE_SIZE = 8;

/** A stored split from `record`. `reason` is absent where the user made it. */
type Split = { record: number; reason?: string };

type Group = { sampleRecords: number[]; splits: Split[] };

const agreeOn = (results: MatchResult[], field: RecordField): boolean =>
  results.some(({ agreement }) => agreement[field]);

/** Groups of duplicate records while they are being merged, with what forbids merging two of them. */
export class DuplicateGroups {
  private readonly sets: DisjointSets;
  private readonly groups = new Map<number, Group>();

  constructor(
    recordCount: number,
    private readonly match: (a: number, b: number) => MatchResult,
  ) {
    this.sets = new DisjointSets(recordCount);
  }

  /** The group of a record, named by its lowest record. */
  of(record: number): number {
    return this.sets.root(record);
  }

  private group(record: number): Group {
    const root = this.of(record);
    const group = this.groups.get(root) ?? { sampleRecords: [root], splits: [] };
    this.groups.set(root, group);
    return group;
  }

  join(a: number, b: number): void {
    const [x, y] = [this.group(a), this.group(b)];
    if (x === y) return;
    this.groups.set(this.sets.join(a, b), {
      sampleRecords: [...x.sampleRecords, ...y.sampleRecords].slice(0, SAMPLE_SIZE),
      splits: [...x.splits, ...y.splits],
    });
  }

  keepApart(a: number, b: number, reason?: string): void {
    this.group(a).splits.push({ record: b, reason });
    this.group(b).splits.push({ record: a, reason });
  }

  /** The stored splits between the groups of two records. */
  splitsBetween(a: number, b: number): Split[] {
    return this.group(a).splits.filter(({ record }) => this.of(record) === this.of(b));
  }

  areKeptApart(a: number, b: number): boolean {
    return this.splitsBetween(a, b).length > 0;
  }

  areSplitByUser(a: number, b: number): boolean {
    return this.splitsBetween(a, b).some(({ reason }) => reason === undefined);
  }

  private compare(a: number, b: number): MatchResult[] {
    return this.group(a).sampleRecords.flatMap((x) => this.group(b).sampleRecords.map((y) => this.match(x, y)));
  }

  /**
   * The fields on which some records of two groups disagree and none agree. Where the groups match by an identifier,
   * or by volume and page, only the decisive fields count. The same holds for a match by the DOI's owner, unless a record
   * with another title has that DOI too.
   */
  private findDifferences(a: number, b: number): RecordField[] {
    const results = this.compare(a, b);
    const isSoleHolder = results.every(({ agreement, rule }) => rule || !agreement.doi);
    const isProven = results.some(
      ({ rule }) => rule && rule.basis !== "description" && (rule.basis !== "ownership" || isSoleHolder),
    );
    return (isProven ? DECISIVE_FIELDS : RECORD_FIELDS).filter(
      (field) => results.some(({ agreement }) => agreement[field] === false) && !agreeOn(results, field),
    );
  }

  differ(a: number, b: number): boolean {
    return this.areKeptApart(a, b) || this.findDifferences(a, b).length > 0;
  }

  /**
   * Whether `a` and `b`, which both match `group`, conflict with each other. A field in which they differ is no
   * conflict if `group` has a record that agrees with each, such as one with the print year and one with the online year.
   */
  areRivalsFor(group: number, a: number, b: number): boolean {
    const agreesWithBoth = (field: RecordField): boolean =>
      [a, b].every((other) => agreeOn(this.compare(group, other), field));
    return this.areSplitByUser(a, b) || !this.findDifferences(a, b).every(agreesWithBoth);
  }
}
