// The view of `read prisma`: the searches, and the flow diagram's counts as a table.
import { distinct } from "../../domain/common/collections.js";
import { formatCount, formatNumber, shorten } from "../../domain/common/text.js";
import { countOtherResults, NO_REASON } from "../../domain/prisma/flow.js";
import { groupSearches } from "../../domain/prisma/search-groups.js";
import type { DataOf } from "../../service/registry.js";
import type { View } from "./common.js";

type Flow = DataOf<"read prisma">["flow"];
/**
 * One row: a label, the count for databases, and the count for other methods. `null` means not recorded.
 * Other methods have no count of duplicates here; a note gives it.
 */
type Line = [label: string, databases: number | null | undefined, other?: number | null];

const MAX_REASON_LENGTH = 48;

function listReasons({ dbr_excluded_reasons: databases, other_excluded_reasons: other }: Flow): Line[] {
  const reasons = distinct([...databases, ...other].map(({ reason }) => reason));
  const countReason = (arm: typeof other, wanted: string | null): number =>
    arm.find(({ reason }) => reason === wanted)?.count ?? 0;
  return reasons.map((reason) => [
    `    ${shorten(reason ?? NO_REASON, MAX_REASON_LENGTH)}`,
    countReason(databases, reason),
    countReason(other, reason),
  ]);
}

const ifAny = (line: Line): Line[] => (line[1] || line[2] ? [line] : []);
const ifRecorded = (line: Line): Line[] => (line[1] === null ? [] : [line]);

const listFlowLines = (flow: Flow): Line[] => [
  ["Records identified", flow.database_results + flow.register_results, countOtherResults(flow)],
  ...ifAny(["  from registers", flow.register_results]),
  ...ifAny(["  from websites", undefined, flow.website_results]),
  ...ifAny(["  from organisations", undefined, flow.organisation_results]),
  ["  duplicates", flow.duplicates],
  [
    "  removed by filters",
    flow.excluded_automatic - flow.excluded_by_stop,
    flow.other_excluded_automatic - flow.other_excluded_by_stop,
  ],
  ...ifAny(["  set aside by the stopping test", flow.excluded_by_stop, flow.other_excluded_by_stop]),
  ["Records for screening", flow.records_screened, countOtherResults(flow) - flow.other_excluded_automatic],
  ["  excluded", flow.records_excluded, flow.other_records_excluded],
  ...ifAny(["  pending", flow.records_pending, flow.other_records_pending]),
  ["Reports sought", flow.dbr_sought_reports, flow.other_sought_reports],
  ...ifRecorded(["  not retrieved", flow.dbr_notretrieved_reports, flow.other_notretrieved_reports]),
  ...ifAny(["  pending", flow.dbr_pending, flow.other_pending]),
  ["Reports assessed", flow.dbr_assessed, flow.other_assessed],
  ...ifRecorded(["  excluded", flow.dbr_excluded, flow.other_excluded]),
  ...listReasons(flow),
  ["Included", flow.dbr_included, flow.other_included],
];

const formatIncluded = (studies: number | null | undefined, reports: number): string =>
  typeof studies === "number"
    ? `${formatCount(studies, "study", "studies")} in ${formatCount(reports, "report")}`
    : formatNumber(reports);

function summariseIncluded(flow: Flow): string {
  const included = formatIncluded(flow.new_studies, flow.new_reports);
  if (flow.previous_reports === undefined) return `Included: ${included}.`;
  const previous = formatIncluded(flow.previous_studies, flow.previous_reports);
  return `Included before: ${previous}. New: ${included}. In all: ${formatIncluded(flow.total_studies, flow.total_reports ?? 0)}.`;
}

export const readPrisma: View<"read prisma"> = ({ flow, searches, notes }, terminal) => {
  if (searches.length === 0 && flow.previous_reports === undefined)
    return ["Nothing has been searched yet.", terminal.next(terminal.commandLine("seed", "--help"))];
  const arms = countOtherResults(flow) + flow.other_duplicates > 0 ? ["Databases", "Other methods"] : ["Databases"];
  return [
    terminal.table(
      [{ title: "Search", elastic: true }, { title: "Source", elastic: true }, "Date", "Hits", "Retrieved", "Capped"],
      groupSearches(searches).map(({ members, source, dates, hits, records }) => [
        members.length === 1
          ? members[0].query
          : `${members.length} files: ${members.map(({ query }) => query).join(", ")}`,
        source,
        dates.join(", ") || "not recorded",
        hits,
        records,
        hits === null ? null : members[0].capped,
      ]),
    ),
    terminal.table(
      [{ title: "", elastic: true }, ...arms.map((title) => ({ title, right: true }))],
      listFlowLines(flow).map(([label, ...counts]) => [
        label,
        ...counts.map((count) => (count === null ? "not recorded" : count)),
      ]),
    ),
    terminal.paragraph([summariseIncluded(flow), ...notes].join(" ")),
    terminal.next(terminal.commandLine("export", "--format", "prisma")),
  ];
};
