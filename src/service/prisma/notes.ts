// The notes that go with the diagram, on what its counts leave out or assume.
import { sumBy } from "../../domain/common/collections.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { Flow } from "../../domain/prisma/flow.js";
import type { Included } from "../../domain/prisma/included.js";
import { groupSearches } from "../../domain/prisma/search-groups.js";
import type { SearchReport } from "../../domain/prisma/search-report.js";
import type { IndexCount } from "./ports.js";

/** `reopened` counts the previous version's papers that it had not finished with, or whose rejection was undone. */
export type Update = { name: string; created_at: string; reopened: number };

function describeUpdate(flow: Flow, { previous, total, newStudies }: Included, update: Update): (string | false)[] {
  const expected = (previous?.reports ?? 0) + flow.databases.included + flow.other.included;
  const isSum =
    total.reports === expected &&
    (total.studies ?? 0) === (total.studies === null ? 0 : (previous?.studies ?? 0) + (newStudies ?? 0));
  return [
    `The previous version is the snapshot ${update.name} of ${update.created_at.slice(0, 10)}.`,
    update.reopened > 0 &&
      `The new records include those of ${formatCount(update.reopened, "paper")} that it left undecided, or whose rejection was undone.`,
    !isSum &&
      "The totals are not the sum of previous and new, because reports that it included have since been excluded, reset, merged, split or linked, or await full-text assessment.",
  ];
}

/** What each index added, if there are several. */
export const describeIndexes = (indexes: readonly IndexCount[]): string[] =>
  (indexes.length > 1 ? indexes : []).map(
    ({ name, papers, found_only_here }) =>
      `${name} found ${formatCount(papers, "paper")}, ${formatNumber(found_only_here)} of them found by no other index or search.`,
  );

export function writeNotes(
  flow: Flow,
  included: Included,
  searches: readonly SearchReport[],
  update?: Update,
): string[] {
  const { databases, other, includedAt } = flow;
  const pending = sumBy([databases, other], (arm) => arm.awaitingScreening + arm.awaitingAssessment);
  const capped = searches.filter((search) => search.capped);
  const miscounted = groupSearches(searches).filter(
    ({ reported_hits, records }) => reported_hits !== null && reported_hits !== records,
  );
  return [
    ...(update ? describeUpdate(flow, included, update) : []),
    other.duplicates > 0 &&
      `Records identified by other methods are counted after removing ${formatCount(other.duplicates, "duplicate")}.`,
    includedAt === "screening" && "No full-text assessment is recorded: included means accepted at screening.",
    pending > 0 && `The review is under way: a decision is pending on ${formatCount(pending, "paper")}.`,
    capped.length > 0 &&
      `A cap cut ${formatCount(capped.length, "search", "searches")} short: only the records retrieved are counted.`,
    ...searches.flatMap(({ source, kind, shortfall }) =>
      shortfall
        ? `${source} announced ${formatCount(shortfall.announced, "work")} in a ${kind === "chain" ? "citation search" : "search"} and gave ${formatNumber(shortfall.received)}, so that search is incomplete.`
        : [],
    ),
    ...miscounted.map(
      ({ source, hits, records }) =>
        `${source} reported ${formatCount(hits ?? 0, "hit")}; the diagram counts the ${formatNumber(records)} that its export holds.`,
    ),
    databases.stopped + other.stopped > 0 &&
      "The stopping test assumes that records were read best first or at random. Nobody read those that it set aside.",
    included.total.studies === null && "Which reports belong to one study is not recorded.",
  ].filter((note) => note !== false);
}
