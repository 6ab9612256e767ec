import { compareText } from "../../domain/common/text.js";
import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import { chooseMergedDecision } from "../../domain/screening/merged-decision.js";
import type { TouchedPaper } from "../../service/search/ports.js";
import { listFormerPapers, type Regrouping } from "../duplicates/regroup.js";
import { composePapers } from "../papers/compose.js";

/** The decided papers that an import changes, or would have changed but for their decision. In id order. */
export function listTouchedDecisions(
  { groups, overrides }: Regrouping,
  sameEntries: readonly DuplicateOverride[],
): TouchedPaper[] {
  if (!groups.some((group) => group.some(({ was }) => was?.decision))) return [];
  // Two readings of one entry are joined whatever the decision on their paper.
  const paired = new Set(sameEntries);
  const namedBy = (same: boolean): Set<number> =>
    new Set(
      overrides.filter((override) => override.same === same && !paired.has(override)).flatMap(({ a, b }) => [a, b]),
    );
  const [keptWhole, keptApart] = [namedBy(true), namedBy(false)];
  return composePapers(groups)
    .flatMap(({ id, record, members }): TouchedPaper[] => {
      const former = listFormerPapers(members);
      const decisions = former.flatMap(({ decision }) => decision ?? []);
      if (decisions.length === 0) return [];
      const changes = {
        merged: former.length > 1,
        kept_apart: members.some(({ key }) => keptApart.has(key)),
        kept_whole: members.some(({ key }) => keptWhole.has(key)),
        gained_records: members.some(({ was }) => !was),
        updated: members.some(({ isChanged }) => isChanged) || former[0].id !== id,
      } satisfies Record<TouchedPaper["change"], boolean>;
      const change = (Object.keys(changes) as TouchedPaper["change"][]).find((name) => changes[name]);
      const { status, stage } = chooseMergedDecision(decisions);
      if (!change || (status === "candidate" && stage === "screening")) return [];
      const former_ids = former.map((paper) => paper.id).filter((other) => other !== id);
      return [{ id, title: record.title ?? null, status, stage, change, former_ids: former_ids.sort() }];
    })
    .sort((a, b) => compareText(a.id, b.id));
}
