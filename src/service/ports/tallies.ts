import type { Stage, Status } from "../../domain/decision.js";
import type { Scope } from "../../domain/paper.js";

export const GROUPINGS = [
  "status",
  "year",
  "is_seed",
  "venue",
  "author",
  "institution",
  "country",
  "keyword",
  "type",
  "language",
  "source",
  "round",
] as const;
export type Grouping = (typeof GROUPINGS)[number];

export type GroupCount = { key: string | number | boolean | null; count: number };

/** Papers with one status at one stage, and how many of them have each property. */
export type StatusCounts = {
  status: Status;
  stage: Stage;
  papers: number;
  with_doi: number;
  with_abstract: number;
  with_references: number;
  with_source_id: number;
  retracted: number;
};

/** What became of the references that files spell out. `in_library` is a part of `matched`. */
export type ReferenceMatching = Record<"total" | "matched" | "in_library" | "unmatched" | "unidentified", number>;

export interface PaperStats {
  countByStatus(scope?: Scope): Promise<StatusCounts[]>;
  /** How many cited works are not papers of the library. */
  countCitedOutside(): Promise<number>;
  /** Undefined where no record spells out its references. */
  referenceMatching(): Promise<ReferenceMatching | undefined>;
  /** Papers per value: years and rounds in their order, all else by count. `null` holds the papers without a value. */
  countBy(by: Grouping, limit?: number, scope?: Scope): Promise<{ groups: GroupCount[]; count: number }>;
}
