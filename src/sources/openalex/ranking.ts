import { workNumber } from "../../domain/records/identifiers.js";
import type { Work } from "../../service/fetching/ports.js";

export const mostCitedFirst = (a: Work, b: Work): number =>
  (b.citedByCount ?? 0) - (a.citedByCount ?? 0) || workNumber(a.openalex) - workNumber(b.openalex);

/** The most cited of the works offered. Of the others it holds only the numbers. */
export class MostCited {
  /** Overlapping files may offer a work twice. */
  private readonly seen = new Set<number>();
  private kept: Work[] = [];

  constructor(private readonly most: number) {}

  offer(work: Work): void {
    if (this.seen.size === this.seen.add(workNumber(work.openalex)).size) return;
    if (this.kept.push(work) > 2 * this.most) this.kept = this.works;
  }

  get count(): number {
    return this.seen.size;
  }

  get works(): Work[] {
    return this.kept.toSorted(mostCitedFirst).slice(0, this.most);
  }
}
