// The text and counts in each box of the PRISMA flow diagram. The diagram has two arms (columns): records from
// databases and registers, and records from other methods.
import { sumBy } from "../../domain/common/collections.js";
import { formatCount, shorten } from "../../domain/common/text.js";
import { countOtherResults, NO_REASON, type ReasonCount } from "../../domain/prisma/flow.js";
import type { FlowCounts, PrismaSummary } from "../../domain/prisma/summary.js";

/**
 * One line of a box. `depth` indents it under the total that it is part of. A `count` of null is shown as "not
 * recorded".
 */
type Line = { label: string; count?: number | null; depth?: number; bold?: boolean };
export type Box = Line[];

/**
 * One row of an arm. `main` counts the records that reach this step, and `aside`, to its right, those that go no
 * further.
 */
export type Step = { main?: Box; aside?: Box };

const MOST_ITEMS = 12;
const LONGEST_ITEM = 160;

/**
 * Turns items into lines, shortening long labels and long lists to fit the diagram. The appendix lists every item in
 * full.
 */
function listItems(items: readonly { label: string; count: number }[], noun: string, depth = 1): Line[] {
  const shown = items.length > MOST_ITEMS ? items.slice(0, MOST_ITEMS - 1) : items;
  const rest = items.slice(shown.length);
  const lines = shown.map(({ label, count }) => ({ label: shorten(label, LONGEST_ITEM), count, depth }));
  const label = `${formatCount(rest.length, `other ${noun}`)}, listed in the appendix`;
  return rest.length === 0 ? lines : [...lines, { label, count: sumBy(rest, ({ count }) => count), depth }];
}

function listReasons(reasons: readonly ReasonCount[]): Line[] {
  const explained = reasons.flatMap(({ reason, count }) => (reason === null ? [] : { label: reason, count }));
  const unexplained = reasons.filter(({ reason }) => reason === null);
  if (explained.length === 0) return [];
  return [
    ...listItems(explained, "reason"),
    ...unexplained.map(({ count }) => ({ label: NO_REASON, count, depth: 1 })),
  ];
}

const lineUnlessZero = (label: string, count: number | undefined, depth = 0): Line[] =>
  count ? [{ label, count, depth }] : [];

/**
 * The first line of an arm's first box. With a single source it has no total, which would repeat that source's count.
 */
const buildIdentifiedLine = (count: number, sources: number): Line =>
  sources === 1 ? { label: "Records identified from:" } : { label: "Records identified", count };

/** The databases by name. Where registers were searched too, each kind stands under its own total. */
function listSources({ flow, sources }: PrismaSummary): Line[] {
  const list = (kind: string, depth: number): Line[] =>
    listItems(
      sources
        .filter(({ counted_as }) => counted_as === kind)
        .map(({ name, records }) => ({ label: name, count: records })),
      kind === "register" ? kind : "source",
      depth,
    );
  if (flow.register_results === 0) return list("database", 1);
  return [
    { label: "Databases", count: flow.database_results, depth: 1 },
    ...list("database", 2),
    { label: "Registers", count: flow.register_results, depth: 1 },
    ...list("register", 2),
  ];
}

function listAutomatic(count: number, stopped: number, depth: number): Line[] {
  if (stopped === 0) return [{ label: "Marked ineligible by filters", count, depth }];
  return [
    { label: "Ineligible by automation tools", count, depth },
    ...lineUnlessZero("Filters", count - stopped, depth + 1),
    { label: "Stopping test", count: stopped, depth: depth + 1 },
  ];
}

/** The rows for retrieving and assessing full texts, which both arms have. */
const buildFullTextSteps = (flow: FlowCounts, arm: "dbr" | "other"): Step[] => [
  {
    main: [{ label: "Reports sought for retrieval", count: flow[`${arm}_sought_reports`] }],
    aside: [
      { label: "Reports not retrieved", count: flow[`${arm}_notretrieved_reports`] },
      ...lineUnlessZero("Reports pending assessment", flow[`${arm}_pending`]),
    ],
  },
  {
    main: [{ label: "Reports assessed for eligibility", count: flow[`${arm}_assessed`] }],
    aside: [
      { label: "Reports excluded", count: flow[`${arm}_excluded`] },
      ...listReasons(flow[`${arm}_excluded_reasons`]),
    ],
  },
];

export function buildDatabaseSteps(summary: PrismaSummary): Step[] {
  const { flow, sources } = summary;
  return [
    {
      main: [
        buildIdentifiedLine(flow.database_results + flow.register_results, sources.length),
        ...listSources(summary),
      ],
      aside: [
        { label: "Records removed before screening:" },
        { label: "Duplicate records", count: flow.duplicates, depth: 1 },
        ...lineUnlessZero("Decided in previous version", flow.previous_duplicates, 2),
        ...listAutomatic(flow.excluded_automatic, flow.excluded_by_stop, 1),
      ],
    },
    {
      main: [
        {
          label: flow.records_pending > 0 ? "Records screened or pending" : "Records screened",
          count: flow.records_screened,
        },
      ],
      aside: [
        { label: "Records excluded", count: flow.records_excluded },
        ...lineUnlessZero("Records pending screening", flow.records_pending),
      ],
    },
    ...buildFullTextSteps(flow, "dbr"),
  ];
}

/**
 * The rows of the arm for other methods. PRISMA's template has no screening box in this arm, so the records excluded at
 * screening are shown beside the arrow.
 */
export function buildOtherSteps({ flow }: PrismaSummary): Step[] {
  const sources = [
    ...lineUnlessZero("Websites", flow.website_results, 1),
    ...lineUnlessZero("Organisations", flow.organisation_results, 1),
    ...lineUnlessZero("Citation searching", flow.citations_results - flow.added_by_id, 1),
    ...lineUnlessZero("Known papers, by identifier", flow.added_by_id, 1),
  ];
  const automatic = flow.other_excluded_automatic;
  return [
    { main: [buildIdentifiedLine(countOtherResults(flow), sources.length), ...sources] },
    {
      aside: [
        ...(automatic > 0 ? listAutomatic(automatic, flow.other_excluded_by_stop, 0) : []),
        { label: "Excluded at screening", count: flow.other_records_excluded },
        ...lineUnlessZero("Records pending screening", flow.other_records_pending),
      ],
    },
    ...buildFullTextSteps(flow, "other"),
  ];
}

/** A box of studies and their reports, or of reports alone where studies are not recorded. */
function buildStudyBox(
  studies: number | null | undefined,
  reports: number,
  labels: [string, string, alone: string],
): Box {
  if (typeof studies !== "number") return [{ label: labels[2], count: reports, bold: true }];
  return [
    { label: labels[0], count: studies, bold: true },
    { label: labels[1], count: reports },
  ];
}

/** `previous` and `total` are there only in the diagram of an updated review. */
export function buildIncludedBoxes({ flow }: PrismaSummary): { included: Box; previous?: Box; total?: Box } {
  if (flow.previous_reports === undefined || flow.total_reports === undefined) {
    return {
      included: buildStudyBox(flow.new_studies, flow.new_reports, [
        "Studies included in review",
        "Reports of included studies",
        "Reports included in review",
      ]),
    };
  }
  return {
    previous: buildStudyBox(flow.previous_studies, flow.previous_reports, [
      "Studies included in previous version of review",
      "Reports of studies included in previous version of review",
      "Reports included in previous version of review",
    ]).map((line) => ({ ...line, bold: false })),
    included: buildStudyBox(flow.new_studies, flow.new_reports, [
      "New studies included in review",
      "New reports of included studies",
      "New reports included in review",
    ]),
    total: buildStudyBox(flow.total_studies, flow.total_reports, [
      "Total studies included in review",
      "Reports of total included studies",
      "Total reports included in review",
    ]),
  };
}
