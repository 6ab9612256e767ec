import * as z from "zod";
import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import { PAPER_FIELDS } from "../papers/paper-fields.js";

const { id, title, year, curation_status } = PAPER_FIELDS;
export const regroupedPaper = z.object({ id, title, year, curation_status });

/** What `curate merge` or `split` is about to say, and of which papers and records. */
export type Correction = { ids: string[]; records: number[]; verdicts: DuplicateOverride[] };

type Keyed = { key: number };

export const mergeOverrides = ([first, ...others]: readonly Keyed[]): DuplicateOverride[] =>
  others.map(({ key }) => ({ same: true, a: first.key, b: key }));

/** Every pair is named, so that the verdict still holds after either side is split again. */
export const splitOverrides = (one: readonly Keyed[], other: readonly Keyed[]): DuplicateOverride[] =>
  one.flatMap((a) => other.map((b) => ({ same: false, a: a.key, b: b.key })));
