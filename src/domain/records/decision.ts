import { groupBy, sumOf } from "../common/collections.js";

export const STATUSES = ["candidate", "accepted", "rejected"] as const;
/** A paper's status is its latest decision; `candidate` is undecided. */
export type Status = (typeof STATUSES)[number];

export const STAGES = ["screening", "retrieval", "fulltext"] as const;
export type Stage = (typeof STAGES)[number];

export type Decision = {
  status: Status;
  stage: Stage;
  reason: string | null;
  note: string | null;
  /** Who applied it, as they claimed with `--by`. */
  actor: string | null;
  /** `command`, `sheet`, `proposal:ID`, or a criterion such as `filter:year:gte:1995`. */
  source: string;
  /** Who proposed it, where it came through a proposal. */
  proposer: string | null;
  decided_at: string;
};

/** Adds up groups of papers, of which one status may have several. A status without papers is absent. */
export const countsByStatus = (groups: readonly { status: Status; papers: number }[]): Record<string, number> =>
  Object.fromEntries(
    [...groupBy(groups, ({ status }) => status)].map(([status, same]) => [status, sumOf(same, ({ papers }) => papers)]),
  );
