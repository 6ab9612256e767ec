import type { Stage, Status } from "./decision.js";

export const SCOPES = ["all", "accepted", "seeds"] as const;
/** The papers that a build covers: `accepted` is seeds plus accepted papers. Rejected papers are in none. */
export type Scope = (typeof SCOPES)[number];

/** A paper by its public id and by the store's key, which holds only while the library is open. */
export type PaperRef = { key: number; id: string };

/** A group of source records, merged. Field names are those of `read list`. */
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
  /** Distinct cited works; `null` where no source gave a list. */
  references_count: number | null;
  is_retracted: boolean;
  is_seed: boolean;
  /** The round in which it first arrived. */
  round: number;
  curation_status: Status;
  /** The stage of its latest decision. */
  stage: Stage | null;
  /** The log's number for the command that last decided it, or 0. */
  revision: number;
};

export type PaperField = Exclude<keyof Paper, keyof PaperRef>;
