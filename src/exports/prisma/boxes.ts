// The text and counts in each box of the PRISMA flow diagram. The diagram has two arms (columns): records from
// databases, and records from other methods.
import { sumBy } from "../../domain/common/collections.js";
import { formatCount, shorten } from "../../domain/common/text.js";
import { type Arm, NO_REASON, type ReasonCount } from "../../domain/prisma/flow.js";
import type { PrismaReport } from "../../service/prisma/ports.js";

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

const lineUnlessZero = (label: string, count: number, depth = 0): Line[] =>
  count > 0 ? [{ label, count, depth }] : [];

/**
 * The first line of an arm's first box. With a single source it has no total, which would repeat that source's count.
 */
const buildIdentifiedLine = (arm: Arm, sources: number): Line =>
  sources === 1 ? { label: "Records identified from:" } : { label: "Records identified", count: arm.identified };

/** The rows for retrieving and assessing full texts, which both arms have. */
function buildFullTextSteps(arm: Arm): Step[] {
  const { sought, notRetrieved, assessed, ineligible } = arm;
  return [
    {
      main: [{ label: "Reports sought for retrieval", count: sought }],
      aside: [
        { label: "Reports not retrieved", count: notRetrieved },
        ...lineUnlessZero("Reports pending assessment", arm.awaitingAssessment),
      ],
    },
    {
      main: [{ label: "Reports assessed for eligibility", count: assessed }],
      aside: [{ label: "Reports excluded", count: ineligible }, ...listReasons(arm.reasons.ineligible)],
    },
  ];
}

export function buildDatabaseSteps({ flow: { databases: arm }, sources }: PrismaReport): Step[] {
  return [
    {
      main: [
        buildIdentifiedLine(arm, sources.length),
        ...listItems(
          sources.map(({ name, count }) => ({ label: name, count })),
          "source",
        ),
      ],
      aside: [
        { label: "Records removed before screening:" },
        { label: "Duplicate records", count: arm.duplicates, depth: 1 },
        { label: "Marked ineligible by filters", count: arm.filtered, depth: 1 },
      ],
    },
    {
      main: [
        {
          label: arm.awaitingScreening > 0 ? "Records screened or pending" : "Records screened",
          count: arm.papers - arm.filtered,
        },
      ],
      aside: [
        { label: "Records excluded", count: arm.excluded },
        ...lineUnlessZero("Records pending screening", arm.awaitingScreening),
      ],
    },
    ...buildFullTextSteps(arm),
  ];
}

/**
 * The rows of the arm for other methods. PRISMA's template has no screening box in this arm, so the records excluded at
 * screening are shown beside the arrow.
 */
export function buildOtherSteps({ flow: { other: arm, addedById } }: PrismaReport): Step[] {
  const sources = [
    ...lineUnlessZero("Citation searching", arm.identified - addedById, 1),
    ...lineUnlessZero("Known papers, by identifier", addedById, 1),
  ];
  return [
    { main: [buildIdentifiedLine(arm, sources.length), ...sources] },
    {
      aside: [
        ...lineUnlessZero("Marked ineligible by filters", arm.filtered),
        { label: "Excluded at screening", count: arm.excluded },
        ...lineUnlessZero("Records pending screening", arm.awaitingScreening),
      ],
    },
    ...buildFullTextSteps(arm),
  ];
}

export const buildIncludedBox = ({ flow }: PrismaReport): Box => [
  { label: "Reports included in review", count: flow.databases.included + flow.other.included, bold: true },
];
