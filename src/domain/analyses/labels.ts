// How papers and cited works are named in the rows of an analysis.

import { toNameCase } from "../authors/name-case.js";
import { familyName } from "../authors/names.js";
import { distinctBy, groupBy } from "../common/collections.js";
import { formatNumber, shorten } from "../common/text.js";
import type { AnalysisData, CitedWork } from "./data.js";

/** `id` is the one that `read show` takes for a paper. `source_id` is the OpenAlex id. */
export type LabelledWork = Pick<CitedWork, "id" | "year" | "title" | "doi" | "source_id"> & { label: string };

const LONGEST_TITLE = 30;

/** The id that readers know a work by. Unlike the library's own id, which is a hash, it is fit to order ties. */
export const getPublicId = ({ source_id, doi, id }: Pick<CitedWork, "source_id" | "doi" | "id">): string =>
  source_id ?? doi ?? id;

/** Labels a work by first author and year, as in `Orlu 2014`, or failing that by its title, source or id. */
export function labelWork(work: CitedWork): LabelledWork {
  const { id, year, title, doi, source_id, author, venue } = work;
  const name = author ? toNameCase(familyName({ name: author })) : shorten(title ?? venue ?? "", LONGEST_TITLE);
  return { id, label: name ? `${name} ${year ?? ""}`.trim() : getPublicId(work), year, title, doi, source_id };
}

export const labelPaper = ({ papers, firstAuthors }: AnalysisData, paper: number): LabelledWork =>
  labelWork({ ...papers[paper], author: firstAuthors[paper], venue: null });

/** Copies the rows, adding `a`, `b` and so on to a label that several works have. */
export function separateLabels<Row extends Pick<LabelledWork, "id" | "label">>(rows: readonly Row[]): Row[] {
  const works = groupBy(
    distinctBy(rows, ({ id }) => id),
    ({ label }) => label,
  );
  return rows.map((row) => {
    const same = works.get(row.label) ?? [];
    const at = same.findIndex(({ id }) => id === row.id);
    return same.length < 2
      ? row
      : { ...row, label: row.label + (at < 26 ? String.fromCharCode(97 + at) : `-${at + 1}`) };
  });
}

/** A note for rows that show a cited work by its OpenAlex id alone. */
export function describeUnnamed(rows: readonly Pick<LabelledWork, "label" | "source_id">[]): string[] {
  const unnamed = rows.filter(({ label, source_id }) => label === source_id).length;
  return unnamed > 0
    ? [
        `Only the OpenAlex id is known for ${formatNumber(unnamed)} of these works. b2g seed --resolve names the most cited.`,
      ]
    : [];
}
