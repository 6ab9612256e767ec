// Computes the numbers in the boxes of the PRISMA 2020 flow diagram.
import { groupBy, sumBy } from "../common/collections.js";
import { compareText, unaccent } from "../common/text.js";
import type { Stage, Status } from "../records/decision.js";

/** A count of the papers that share an origin, status, stage and reason. */
export type PrismaCountRow = {
  /** A paper that any search or file found counts under `databases`, even if it was also found in another way. */
  origin: "databases" | "citations" | "ids";
  status: Status;
  stage: Stage;
  automatic: boolean;
  /** The reason for a rejection. */
  reason: string | null;
  papers: number;
  /** The number of records of these papers that searches and files returned. */
  database_records: number;
  /** The number of records of these papers that came from citation chaining or were added by id. */
  other_records: number;
};

export const NO_REASON = "No reason recorded";

export type ReasonCount = { reason: string | null; count: number };

/** One arm of the diagram: databases, or other methods. A count is `null` if the review has not used its stage. */
export type Arm = {
  /**
   * For databases, the records including duplicates. For other methods, the papers, because PRISMA gives that arm no
   * box for duplicates.
   */
  identified: number;
  papers: number;
  duplicates: number;
  filtered: number;
  excluded: number;
  awaitingScreening: number;
  sought: number | null;
  notRetrieved: number | null;
  awaitingAssessment: number;
  assessed: number | null;
  ineligible: number | null;
  included: number;
  reasons: Record<"filtered" | "excluded" | "notRetrieved" | "ineligible", ReasonCount[]>;
};

export type Flow = {
  databases: Arm;
  other: Arm;
  /** The papers in the `other` arm that were added by id and never found by chaining. */
  addedById: number;
  /** The stage at which an accepted paper counts as included. */
  includedAt: "screening" | "fulltext";
};

const countPapers = (rows: readonly PrismaCountRow[]): number => sumBy(rows, ({ papers }) => papers);

const reasonKey = ({ reason }: PrismaCountRow): string =>
  unaccent(reason ?? "")
    .replace(/\s+/g, " ")
    .replace(/\.$/, "");

/**
 * Counts papers by reason, most frequent first and those without a reason last. Reasons that differ only in case,
 * accents, spacing or a final full stop are counted together.
 */
function countReasons(rows: readonly PrismaCountRow[]): ReasonCount[] {
  const byFrequency = (a: ReasonCount, b: ReasonCount): number =>
    Number(a.reason === null) - Number(b.reason === null) ||
    b.count - a.count ||
    compareText(a.reason ?? "", b.reason ?? "");
  return [...groupBy(rows, reasonKey).values()]
    .map((sameReason) => {
      const [commonest] = sameReason.map(({ reason, papers }) => ({ reason, count: papers })).sort(byFrequency);
      return { reason: commonest.reason, count: countPapers(sameReason) };
    })
    .sort(byFrequency);
}

/** Each paper has exactly one outcome, determined by its latest decision, so the boxes add up. */
type Outcome = keyof Arm["reasons"] | "awaitingScreening" | "awaitingAssessment" | "included";

const REJECTIONS = { screening: "excluded", retrieval: "notRetrieved", fulltext: "ineligible" } as const;

function classifyOutcome({ status, stage, automatic }: PrismaCountRow, furthest: Stage): Outcome {
  if (status === "rejected") return automatic ? "filtered" : REJECTIONS[stage];
  if (status === "accepted") return furthest === "fulltext" && stage !== "fulltext" ? "awaitingAssessment" : "included";
  return stage === "screening" ? "awaitingScreening" : "awaitingAssessment";
}

function computeArm(
  rows: readonly PrismaCountRow[],
  identification: Pick<Arm, "identified" | "duplicates">,
  furthest: Stage,
): Arm {
  const outcomes = groupBy(rows, (row) => classifyOutcome(row, furthest));
  const count = (...names: Outcome[]): number => sumBy(names, (name) => countPapers(outcomes.get(name) ?? []));
  const reasons = (name: Outcome): ReasonCount[] => countReasons(outcomes.get(name) ?? []);
  const [wereSought, wereAssessed] = [furthest !== "screening", furthest === "fulltext"];
  return {
    ...identification,
    papers: countPapers(rows),
    filtered: count("filtered"),
    excluded: count("excluded"),
    awaitingScreening: count("awaitingScreening"),
    sought: wereSought ? count("notRetrieved", "awaitingAssessment", "ineligible", "included") : null,
    notRetrieved: wereSought ? count("notRetrieved") : null,
    awaitingAssessment: count("awaitingAssessment"),
    assessed: wereAssessed ? count("ineligible", "included") : null,
    ineligible: wereAssessed ? count("ineligible") : null,
    included: count("included"),
    reasons: {
      filtered: reasons("filtered"),
      excluded: reasons("excluded"),
      notRetrieved: reasons("notRetrieved"),
      ineligible: reasons("ineligible"),
    },
  };
}

/**
 * The PRISMA 2020 flow (Page et al. 2021, doi:10.1136/bmj.n71).
 * `alreadyInLibrary` counts the works that chaining reached but that the library already had.
 */
export function computePrismaFlow(rows: readonly PrismaCountRow[], alreadyInLibrary: number): Flow {
  const isUsed = (stage: Stage): boolean => rows.some((row) => row.stage === stage);
  const furthest = (["fulltext", "retrieval"] as const).find(isUsed) ?? "screening";
  const searched = rows.filter(({ origin }) => origin === "databases");
  const others = rows.filter(({ origin }) => origin !== "databases");
  const records = sumBy(searched, ({ database_records }) => database_records);
  const otherRecords = sumBy(rows, ({ other_records }) => other_records) + alreadyInLibrary;
  return {
    databases: computeArm(searched, { identified: records, duplicates: records - countPapers(searched) }, furthest),
    other: computeArm(
      others,
      { identified: countPapers(others), duplicates: otherRecords - countPapers(others) },
      furthest,
    ),
    addedById: countPapers(others.filter(({ origin }) => origin === "ids")),
    includedAt: furthest === "fulltext" ? "fulltext" : "screening",
  };
}
