import type { Stage } from "../../../domain/records/decision.js";
import { arrangeByKey } from "../../../domain/records/paper.js";
import { awaits, compareStages, outcomeAt, type StatusAndStage } from "../../../domain/screening/stages.js";
import { readReviewFields } from "../../papers/review-fields.js";
import type { LibraryReader } from "../../ports.js";
import type { PagePaper } from "./ports.js";

const FIELDS = [
  "title",
  "authors",
  "year",
  "venue",
  "type",
  "doi",
  "pmid",
  "abstract",
  "keywords",
  "is_retracted",
] as const;

/** Whether a paper awaits a stage or was decided there. The full-text view also covers retrieval. */
export const hasReached = (paper: StatusAndStage, stage: Stage): boolean =>
  stage === "screening" ||
  awaits(paper, stage) ||
  (compareStages(paper.stage, "screening") > 0 && outcomeAt(paper, "screening") === "accepted");

/** Reads what the page shows of these papers, in the order of `keys`. The caller adds the votes and `why`. */
export async function readPagePapers(library: LibraryReader, keys: readonly number[]): Promise<PagePaper[]> {
  const entered = await readReviewFields(library, keys);
  return arrangeByKey(await library.papers.list(FIELDS, { keys }), keys).map(({ key: _, ...fields }, at) => {
    const { tags, extracted, study, url, pdf_url } = entered[at];
    return { ...fields, tags, extracted, study, url, pdf_url, why: null, vote: null, isClosed: false };
  });
}
