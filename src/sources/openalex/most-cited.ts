import { workNumber } from "../../domain/records/identifiers.js";
import type { Work } from "../../service/fetching/ports.js";

/** Sorts by citation count, highest first, and ties by OpenAlex id. */
export const mostCitedFirst = (a: Work, b: Work): number =>
  (b.citedByCount ?? 0) - (a.citedByCount ?? 0) || workNumber(a.openalex) - workNumber(b.openalex);

/**
 * Keeps the `most` most cited of the works added, and counts them all. To save memory it stores only the ids of the
 * rest.
 */
export class MostCited {
  /** The ids added so far. Overlapping files may contain the same work twice. */
  private readonly seen = new Set<number>();
  private kept: Work[] = [];

  constructor(private readonly most: number) {}

  add(work: Work): void {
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
