export const STATUSES = ["candidate", "accepted", "rejected"] as const;
/** A paper's status is its latest decision; `candidate` is undecided. */
export type Status = (typeof STATUSES)[number];

export const STAGES = ["screening", "retrieval", "fulltext"] as const;
export type Stage = (typeof STAGES)[number];
