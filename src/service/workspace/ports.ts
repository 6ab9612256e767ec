export type Violation = { check: string; count: number; message: string };

export interface Integrity {
  /** The invariants that do not hold. */
  violations(): Promise<Violation[]>;
  /** Papers that lack a title, a year or authors. */
  thinPapers(): Promise<{ title: number; year: number; authors: number }>;
}
