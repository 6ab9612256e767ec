import { sumOf } from "../../domain/common/collections.js";
import { counted, shorten } from "../../domain/common/text.js";
import { type Arm, NO_REASON, type ReasonCount } from "../../domain/prisma/flow.js";
import type { PrismaReport } from "../../service/prisma/ports.js";

/** `depth` indents a line under the one that it breaks down. A count of `null` is not recorded. */
type Line = { label: string; count?: number | null; depth?: number; bold?: boolean };
export type Box = Line[];

/** One step down an arm: those who go on, and beside them those who leave. */
export type Step = { main?: Box; aside?: Box };

const MOST_ITEMS = 12;
const LONGEST_ITEM = 160;

/** A list that fits a figure. The appendix has every item in full. */
function itemised(items: readonly { label: string; count: number }[], noun: string, depth = 1): Line[] {
  const shown = items.length > MOST_ITEMS ? items.slice(0, MOST_ITEMS - 1) : items;
  const rest = items.slice(shown.length);
  const lines = shown.map(({ label, count }) => ({ label: shorten(label, LONGEST_ITEM), count, depth }));
  const label = `${counted(rest.length, `other ${noun}`)}, listed in the appendix`;
  return rest.length === 0 ? lines : [...lines, { label, count: sumOf(rest, ({ count }) => count), depth }];
}

function byReason(reasons: readonly ReasonCount[]): Line[] {
  const explained = reasons.flatMap(({ reason, count }) => (reason === null ? [] : { label: reason, count }));
  const unexplained = reasons.filter(({ reason }) => reason === null);
  if (explained.length === 0) return [];
  return [...itemised(explained, "reason"), ...unexplained.map(({ count }) => ({ label: NO_REASON, count, depth: 1 }))];
}

const ifAny = (label: string, count: number, depth = 0): Line[] => (count > 0 ? [{ label, count, depth }] : []);

/** The head of an arm's first box. A single source is its own total. */
const identified = (arm: Arm, sources: number): Line =>
  sources === 1 ? { label: "Records identified from:" } : { label: "Records identified", count: arm.identified };

/** Retrieval and assessment, which both arms have. */
function fullText(arm: Arm): Step[] {
  const { sought, notRetrieved, assessed, ineligible } = arm;
  return [
    {
      main: [{ label: "Reports sought for retrieval", count: sought }],
      aside: [
        { label: "Reports not retrieved", count: notRetrieved },
        ...ifAny("Reports pending assessment", arm.awaitingAssessment),
      ],
    },
    {
      main: [{ label: "Reports assessed for eligibility", count: assessed }],
      aside: [{ label: "Reports excluded", count: ineligible }, ...byReason(arm.reasons.ineligible)],
    },
  ];
}

export function databaseSteps({ flow: { databases: arm }, sources }: PrismaReport): Step[] {
  return [
    {
      main: [
        identified(arm, sources.length),
        ...itemised(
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
        ...ifAny("Records pending screening", arm.awaitingScreening),
      ],
    },
    ...fullText(arm),
  ];
}

/** PRISMA gives this arm no box for screening, so what leaves there stands beside the arrow. */
export function otherSteps({ flow: { other: arm, addedById } }: PrismaReport): Step[] {
  const sources = [
    ...ifAny("Citation searching", arm.identified - addedById, 1),
    ...ifAny("Known papers, by identifier", addedById, 1),
  ];
  return [
    { main: [identified(arm, sources.length), ...sources] },
    {
      aside: [
        ...ifAny("Marked ineligible by filters", arm.filtered),
        { label: "Excluded at screening", count: arm.excluded },
        ...ifAny("Records pending screening", arm.awaitingScreening),
      ],
    },
    ...fullText(arm),
  ];
}

export const includedBox = ({ flow }: PrismaReport): Box => [
  { label: "Reports included in review", count: flow.databases.included + flow.other.included, bold: true },
];
