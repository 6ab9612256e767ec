/** An invariant of the library that does not hold, and how often it is broken. */
export type Violation = { check: string; count: number; message: string };

export interface Integrity {
  /** The invariants that do not hold. */
  findViolations(): Promise<Violation[]>;
  /** The derived tables that differ from a rebuild. It takes as long as importing every record. Call it last. */
  compareWithRebuild(): Promise<Violation[]>;
  /** Counts the papers that lack a title, a year or authors. */
  countIncompletePapers(): Promise<{ title: number; year: number; authors: number }>;
}
