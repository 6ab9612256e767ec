import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { groupIntoStudies, type Study, type StudyLink } from "../../domain/studies/studies.js";
import { PAPER_FIELDS } from "../papers/paper-fields.js";
import type { LibraryReader } from "../ports.js";

const { id, title, year, doi, curation_status } = PAPER_FIELDS;
export const studyReport = z.object({ id, title, year, doi, curation_status });
export const study = z.object({ name: z.string(), reports: z.array(studyReport) });

export type StudyReport = z.output<typeof studyReport> & { key: number; authors: string[] };

export const readReports = ({ papers }: LibraryReader, keys: readonly number[]): Promise<StudyReport[]> =>
  papers.list(["title", "year", "doi", "curation_status", "authors"], { keys });

/** Leaves out what the store adds to a report for its own use. */
export const describeReport = ({
  key: _key,
  authors: _authors,
  ...fields
}: StudyReport): z.output<typeof studyReport> => fields;

/** The studies that `links` make, and one for each of the papers `others` that has no link. */
export async function listStudies(
  library: LibraryReader,
  links: readonly StudyLink[],
  others: Iterable<number> = [],
): Promise<Study<StudyReport>[]> {
  const keys = distinct([...links.map(({ paper }) => paper), ...others]);
  return groupIntoStudies(await readReports(library, keys), links);
}

/** The studies that have an included report, each with only its included reports. */
export async function listIncludedStudies(library: LibraryReader): Promise<Study<StudyReport>[]> {
  const included = new Set(await library.papers.keys({ scope: "included" }));
  return (await listStudies(library, await library.studies.links(), included))
    .map(({ name, reports }) => ({ name, reports: reports.filter(({ key }) => included.has(key)) }))
    .filter(({ reports }) => reports.length > 0);
}
