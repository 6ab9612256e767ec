// What `curate merge` and `curate split` share: the overrides that they store, and how they report a paper.
import * as z from "zod";
import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import { PAPER_FIELDS } from "../papers/paper-fields.js";
import type { RegroupedPaper } from "./ports.js";

const { id, title, year, curation_status } = PAPER_FIELDS;
export const regroupedPaper = z.object({ id, title, year, curation_status });

export const withoutKey = ({ key: _, ...paper }: RegroupedPaper): z.output<typeof regroupedPaper> => paper;

/** The overrides that make these records one paper. */
export const mergeOverrides = ([first, ...others]: readonly number[]): DuplicateOverride[] =>
  others.map((other) => ({ same: true, a: first, b: other }));

/** Every pair of records is named, so that the split still holds after either side is split again. */
export const splitOverrides = (one: readonly number[], other: readonly number[]): DuplicateOverride[] =>
  one.flatMap((a) => other.map((b) => ({ same: false, a, b })));
