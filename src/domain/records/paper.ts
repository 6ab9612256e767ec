import type { Stage, Status } from "./decision.js";

export const SCOPES = ["all", "accepted", "seeds", "included"] as const;
/**
 * The papers that a build covers. `accepted` means seeds plus accepted papers, and `included` those that PRISMA counts
 * as included. No scope has rejected papers.
 */
export type Scope = (typeof SCOPES)[number];

/** Identifies a paper by its public `id` and by the store's `key`, which is valid only while the library is open. */
export type PaperRef = { key: number; id: string };

/** A group of duplicate records with their fields merged. The field names are those that `read list` prints. */
export type Paper = PaperRef & {
  doi: string | null;
  /** The OpenAlex id. */
  source_id: string | null;
  pmid: string | null;
  title: string | null;
  year: number | null;
  abstract: string | null;
  venue: string | null;
  type: string | null;
  language: string | null;
  authors: string[];
  keywords: string[];
  cited_by_count: number | null;
  /** The number of distinct cited works, or `null` if no source gave a reference list. */
  references_count: number | null;
  is_retracted: boolean;
  is_seed: boolean;
  /** The round in which the paper was first added. */
  round: number;
  curation_status: Status;
  /** The stage of the paper's latest decision. */
  stage: Stage | null;
  /** The run number of the command that last decided the paper, or 0 if none has. */
  revision: number;
};

export type PaperField = Exclude<keyof Paper, keyof PaperRef>;

/** The papers with these keys, in the order of `keys`. The store lists papers in an order of its own. */
export function arrangeByKey<Item extends { key: number }>(papers: readonly Item[], keys: readonly number[]): Item[] {
  const byKey = new Map(papers.map((paper) => [paper.key, paper]));
  return keys.map((key) => {
    const paper = byKey.get(key);
    if (!paper) throw new Error(`Paper ${key} was not read`);
    return paper;
  });
}
