import type { Status } from "../decision.js";
import { DisjointSets } from "../disjoint-sets.js";
import { POINTS, type Point } from "./facts.js";
import type { Judgement } from "./match.js";

/** Enough of a work's records to speak for it, however many copies there are. */
const WITNESSES = 8;

type Work = { witnesses: number[]; statuses: Set<Status>; splitFrom: number[] };

const agreeOn = (judgements: Judgement[], point: Point): boolean => judgements.some(({ facts }) => facts[point]);

/** Records as they are joined into works, with what forbids a further join. A work goes by its lowest record. */
export class Works {
  private readonly sets: DisjointSets;
  private readonly works = new Map<number, Work>();

  constructor(
    private readonly statuses: Status[],
    private readonly judged: (a: number, b: number) => Judgement,
  ) {
    this.sets = new DisjointSets(statuses.length);
  }

  of(record: number): number {
    return this.sets.root(record);
  }

  private work(record: number): Work {
    const root = this.of(record);
    const work = this.works.get(root) ?? { witnesses: [root], statuses: new Set([this.statuses[root]]), splitFrom: [] };
    this.works.set(root, work);
    return work;
  }

  join(a: number, b: number): void {
    const [x, y] = [this.work(a), this.work(b)];
    if (x === y) return;
    this.works.set(this.sets.join(a, b), {
      witnesses: [...x.witnesses, ...y.witnesses].slice(0, WITNESSES),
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
    const opposed = (x: Work, y: Work): boolean => x.statuses.has("accepted") && y.statuses.has("rejected");
    return opposed(this.work(a), this.work(b)) || opposed(this.work(b), this.work(a));
  }

  private judgements(a: number, b: number): Judgement[] {
    return this.work(a).witnesses.flatMap((x) => this.work(b).witnesses.map((y) => this.judged(x, y)));
  }

  /**
   * The points on which some records of two works disagree and none agree.
   * A shared identifier or place outweighs every difference but that of the DOIs. So does the ownership of a DOI,
   * unless a record of some other title holds it too.
   */
  private differences(a: number, b: number): Point[] {
    const judgements = this.judgements(a, b);
    const isSoleHolder = judgements.every(({ facts, ground }) => ground || !facts.doi);
    const isProven = judgements.some(
      ({ ground }) => ground === "identifier" || ground === "place" || (ground === "ownership" && isSoleHolder),
    );
    return (isProven ? (["doi"] as const) : POINTS).filter(
      (point) => judgements.some(({ facts }) => facts[point] === false) && !agreeOn(judgements, point),
    );
  }

  differ(a: number, b: number): boolean {
    return this.areKeptApart(a, b) || this.differences(a, b).length > 0;
  }

  /** Whether `a` and `b`, which both match `work`, differ in a way that its own records do not account for. */
  areRivalsFor(work: number, a: number, b: number): boolean {
    const isBridged = (point: Point): boolean => [a, b].every((other) => agreeOn(this.judgements(work, other), point));
    return this.areKeptApart(a, b) || !this.differences(a, b).every(isBridged);
  }
}
