// The review's protocol: its question, criteria, number of screeners, exclusion reasons and fields to extract.
import type { Stage } from "../records/decision.js";

/** What an extracted field holds: free text, a number, or one of a list of values. */
export type FieldType = "text" | "number" | string[];

export type Protocol = {
  question: string | null;
  criteria: { include: string[]; exclude: string[] };
  /** How many people vote on each paper at each stage. */
  screeners: Record<Stage, number>;
  /** The reasons for which a paper may be rejected, in order of precedence. If there are none, any reason will do. */
  reasons: string[];
  /** The terms that the screening page highlights. `*` stands for the rest of a word. */
  highlight: { include: string[]; exclude: string[] };
  fields: Record<string, FieldType>;
};

/** The rules of a workspace that has no protocol. */
export const DEFAULT_PROTOCOL: Protocol = {
  question: null,
  criteria: { include: [], exclude: [] },
  screeners: { screening: 1, retrieval: 1, fulltext: 1 },
  reasons: [],
  highlight: { include: [], exclude: [] },
  fields: {},
};

/** Whether papers are decided by votes at this stage, and not by one person's decision. */
export const hasSeveralScreeners = ({ screeners }: Protocol, stage: Stage): boolean => screeners[stage] > 1;
