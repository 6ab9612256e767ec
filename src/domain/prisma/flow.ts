// Computes the numbers in the boxes of the PRISMA 2020 flow diagram.
import { groupBy, sumBy } from "../common/collections.js";
import { compareText, unaccent } from "../common/text.js";
import type { Stage, Status } from "../records/decision.js";
import { COUNTED_AS } from "../records/search.js";

/** How a paper was found. One that was found in several ways counts under the first of these. */
export const ORIGINS = [...COUNTED_AS, "ids"] as const;
export type Origin = (typeof ORIGINS)[number];

export const isInDatabasesArm = (origin: Origin): boolean => origin === "database" || origin === "register";

/** A count of the papers that share an origin, status, stage and reason. */
export type PrismaCountRow = {
  /** In an update, `previous` is a paper that the previous version finished with. Only its new records count. */
  origin: Origin | "previous";
  status: Status;
  stage: Stage;
  automatic: boolean;
  /** Whether `curate stop` set the papers aside. */
  stopped: boolean;
  /** The reason for a rejection. */
  reason: string | null;
  papers: number;
  /** The number of records of these papers that came from databases, from registers, and by other methods. */
  database_records: number;
  register_records: number;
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
  /** Rejected by automation. `stopped` is the part that the stopping test set aside. */
  filtered: number;
  stopped: number;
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
  /** Each arm's `identified`, by origin. */
  identified: Record<Origin, number>;
  /** In an update, the duplicates in the databases arm that are papers of the previous version. */
  foundAgain: number;
  /** The stage at which an accepted paper counts as included. */
  includedAt: "screening" | "fulltext";
};

const countPapers = (rows: readonly PrismaCountRow[]): number => sumBy(rows, ({ papers }) => papers);

const toReasonKey = ({ reason }: PrismaCountRow): string =>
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
  return [...groupBy(rows, toReasonKey).values()]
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
    stopped: countPapers(rows.filter(({ stopped }) => stopped)),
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
  const current = rows.filter((row): row is PrismaCountRow & { origin: Origin } => row.origin !== "previous");
  const searched = current.filter(({ origin }) => isInDatabasesArm(origin));
  const others = current.filter(({ origin }) => !isInDatabasesArm(origin));
  const countRecords = (some: readonly PrismaCountRow[]): number =>
    sumBy(some, (row) => row.database_records + row.register_records);
  const countFrom = (wanted: Origin): number => countPapers(others.filter(({ origin }) => origin === wanted));
  const records = countRecords(rows);
  const otherRecords = sumBy(rows, ({ other_records }) => other_records) + alreadyInLibrary;
  return {
    databases: computeArm(searched, { identified: records, duplicates: records - countPapers(searched) }, furthest),
    other: computeArm(
      others,
      { identified: countPapers(others), duplicates: otherRecords - countPapers(others) },
      furthest,
    ),
    identified: {
      database: sumBy(rows, (row) => row.database_records),
      register: sumBy(rows, (row) => row.register_records),
      website: countFrom("website"),
      organisation: countFrom("organisation"),
      citations: countFrom("citations"),
      ids: countFrom("ids"),
    },
    foundAgain: records - countRecords(current),
    includedAt: furthest === "fulltext" ? "fulltext" : "screening",
  };
}

/** The total of the first box in the arm for other methods. */
export const countOtherResults = (
  flow: Record<`${"website" | "organisation" | "citations"}_results`, number>,
): number => flow.website_results + flow.organisation_results + flow.citations_results;
