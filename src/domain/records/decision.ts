import { groupBy, sumBy } from "../common/collections.js";

export const STATUSES = ["candidate", "accepted", "rejected"] as const;
/** A paper's status comes from its latest decision. `candidate` means undecided. */
export type Status = (typeof STATUSES)[number];

/** The stages of screening, in order: title and abstract, retrieval of the report, and full text. */
export const STAGES = ["screening", "retrieval", "fulltext"] as const;
export type Stage = (typeof STAGES)[number];

/** The `source` of a decision that agreeing votes made. */
export const VOTES_SOURCE = "votes";
/** The `source` of the rejections of `curate stop`. */
export const STOP_SOURCE = "stop";
/** If `--where` selected the papers, the `source` of their votes or decisions begins with this. */
export const WHERE_SOURCE = "where";
/**
 * Marks that a person took back their votes with `curate reset --own`. It is the `choice` of that row in the `votes`
 * table, and the `source` of the reset if one follows.
 */
export const WITHDRAWN = "withdrawn";

/** A stored decision to accept, reject or reset a paper. */
export type Decision = {
  status: Status;
  stage: Stage;
  reason: string | null;
  note: string | null;
  /** Who applied the decision, as given with `--by`. The name is not verified. */
  actor: string | null;
  /** How the decision was made: `command`, `sheet`, `proposal:ID`, `filter:year:gte:1995`, or a constant above. */
  source: string;
  /** Who proposed the decision, if it came from a proposal. */
  proposer: string | null;
  decided_at: string;
};

/** Totals the paper counts for each status. A status that has no group is left out. */
export const countsByStatus = (groups: readonly { status: Status; papers: number }[]): Record<string, number> =>
  Object.fromEntries(
    [...groupBy(groups, ({ status }) => status)].map(([status, same]) => [status, sumBy(same, ({ papers }) => papers)]),
  );
