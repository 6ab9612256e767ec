/** Which papers `--scope` and `--where` choose, for networks and analyses alike. */

import { sequence } from "../../domain/common/sparse-rows.js";
import type { Selection } from "../../domain/query/filter/selection.js";
import type { Scope } from "../../domain/records/paper.js";
import type { LibraryReader } from "../ports.js";
import type { CorpusPaper } from "./ports.js";

/** The ids of the papers that `--where` matches, in id order, or undefined without the flag. */
export type MatchingIds = ReadonlySet<string> | undefined;

export const readMatchingIds = async ({ papers }: LibraryReader, where: Selection | undefined): Promise<MatchingIds> =>
  where && new Set((await papers.list([], { where })).map(({ id }) => id));

/** The indexes of the papers that are in the scope and match. */
export const selectInScope = (papers: readonly CorpusPaper[], scope: Scope, matching: MatchingIds): Int32Array =>
  sequence(papers.length).filter((index) => {
    const { id, curation_status: status, is_seed, is_included } = papers[index];
    if (status === "rejected" || matching?.has(id) === false) return false;
    if (scope === "included") return is_included;
    return scope === "all" || is_seed || (scope === "accepted" && status === "accepted");
  });
