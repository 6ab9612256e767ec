import * as z from "zod";
import { STAGES, STATUSES } from "../../domain/records/decision.js";

const text = z.string().nullable();
const count = z.int().nullable();

/** The schemas of a paper's stored fields, for every command that returns papers. */
export const PAPER_FIELDS = {
  id: z.string(),
  title: text,
  year: count,
  curation_status: z.enum(STATUSES),
  is_seed: z.boolean(),
  doi: text,
  source_id: text,
  pmid: text,
  authors: z.array(z.string()),
  venue: text,
  abstract: text,
  keywords: z.array(z.string()),
  type: text,
  language: text,
  cited_by_count: count,
  references_count: count,
  is_retracted: z.boolean(),
  round: z.int(),
  stage: z.enum(STAGES).nullable(),
  revision: z.int(),
};

/** The schema of a paper's `records`: each record's file or search, and its position there. */
export const recordPositions = z.array(z.object({ source: z.string(), index: z.int() }));
