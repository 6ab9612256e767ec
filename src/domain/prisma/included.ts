// Counts the included studies and reports, for a new review or for the update of an earlier version.
import { countStudies, type StudyLink } from "../studies/studies.js";

/** `studies` is null where nothing says which reports belong to one study. */
export type StudiesAndReports = { studies: number | null; reports: number };

/** What an earlier version included. `papers` are the keys that its included reports have in the library now. */
export type PreviousVersion = StudiesAndReports & { papers: number[] };

export type Included = { newStudies: number | null; total: StudiesAndReports; previous?: StudiesAndReports };

/**
 * `links` is null if the workspace does not record studies. A study is new if none of its reports was included in the
 * previous version. Where that version did not record studies, today's links say how many it had.
 */
export function countIncluded(
  papers: readonly number[],
  links: readonly StudyLink[] | null,
  previous?: PreviousVersion,
): Included {
  const total = { studies: links && countStudies(papers, links), reports: papers.length };
  if (!previous) return { newStudies: total.studies, total };
  const { reports } = previous;
  if (!links) return { newStudies: null, total, previous: { studies: previous.studies, reports } };
  const before = countStudies(previous.papers, links);
  const newStudies = countStudies([...previous.papers, ...papers], links) - before;
  return { newStudies, total, previous: { studies: previous.studies ?? before, reports } };
}
