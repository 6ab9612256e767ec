import { DisjointSets } from "../common/disjoint-sets.js";
import type { Status } from "../records/decision.js";
import { FIELDS, type Field } from "./field-agreement.js";
import type { MatchResult } from "./match.js";

/** Enough of a work's records to speak for it, however many copies there are. */
const SAMPLE_SIZE = 8;

type Group = { sampleRecords: number[]; statuses: Set<Status>; splitFrom: number[] };

const agreeOn = (results: MatchResult[], field: Field): boolean => results.some(({ agreement }) => agreement[field]);

/** Records as they are joined into works, with what forbids a further join. A work goes by its lowest record. */
export class DuplicateGroups {
  private readonly sets: DisjointSets;
  private readonly works = new Map<number, Group>();

  constructor(
    private readonly statuses: Status[],
    private readonly judged: (a: number, b: number) => MatchResult,
  ) {
    this.sets = new DisjointSets(statuses.length);
  }

  of(record: number): number {
    return this.sets.root(record);
  }

  private work(record: number): Group {
    const root = this.of(record);
    const work = this.works.get(root) ?? {
      sampleRecords: [root],
      statuses: new Set([this.statuses[root]]),
      splitFrom: [],
    };
    this.works.set(root, work);
    return work;
  }

  join(a: number, b: number): void {
    const [x, y] = [this.work(a), this.work(b)];
    if (x === y) return;
    this.works.set(this.sets.join(a, b), {
      sampleRecords: [...x.sampleRecords, ...y.sampleRecords].slice(0, SAMPLE_SIZE),
      statuses: new Set([...x.statuses, ...y.statuses]),
      splitFrom: [...x.splitFrom, ...y.splitFrom],
    });
  }

  keepApart(a: number, b: number): void {
    this.work(a).splitFrom.push(b);
    this.work(b).splitFrom.push(a);
  }

  areKeptApart(a: number, b: number): boolean {
    return this.work(a).splitFrom.some((record) => this.of(record) === this.of(b));
  }

  areDecidedOppositely(a: number, b: number): boolean {
    const opposed = (x: Group, y: Group): boolean => x.statuses.has("accepted") && y.statuses.has("rejected");
    return opposed(this.work(a), this.work(b)) || opposed(this.work(b), this.work(a));
  }

  private results(a: number, b: number): MatchResult[] {
    return this.work(a).sampleRecords.flatMap((x) => this.work(b).sampleRecords.map((y) => this.judged(x, y)));
  }

  /**
   * The points on which some records of two works disagree and none agree.
   * A shared identifier or place outweighs every difference but that of the DOIs. So does the ownership of a DOI,
   * unless a record of some other title holds it too.
   */
  private differences(a: number, b: number): Field[] {
    const results = this.results(a, b);
    const isSoleHolder = results.every(({ agreement, rule }) => rule || !agreement.doi);
    const isProven = results.some(
      ({ rule }) => rule === "identifier" || rule === "place" || (rule === "ownership" && isSoleHolder),
    );
    return (isProven ? (["doi"] as const) : FIELDS).filter(
      (field) => results.some(({ agreement }) => agreement[field] === false) && !agreeOn(results, field),
    );
  }

  differ(a: number, b: number): boolean {
    return this.areKeptApart(a, b) || this.differences(a, b).length > 0;
  }

  /** Whether `a` and `b`, which both match `work`, differ in a way that its own records do not account for. */
  areRivalsFor(work: number, a: number, b: number): boolean {
    const isBridged = (field: Field): boolean => [a, b].every((other) => agreeOn(this.results(work, other), field));
    return this.areKeptApart(a, b) || !this.differences(a, b).every(isBridged);
  }
}
