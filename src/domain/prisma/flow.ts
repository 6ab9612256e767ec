import { groupBy, sumOf } from "../common/collections.js";
import { compareText, unaccent } from "../common/text.js";
import type { Stage, Status } from "../records/decision.js";

/** Papers that arrived the same way and stand at the same point. */
export type PrismaCountRow = {
  /** A paper that any search or file found is the databases', however else it was found. */
  origin: "databases" | "citations" | "ids";
  status: Status;
  stage: Stage;
  automatic: boolean;
  /** Of a rejection. */
  reason: string | null;
  papers: number;
  /** How often searches and files gave these papers. */
  database_records: number;
  /** How often chaining and ids gave them. */
  other_records: number;
};

export const NO_REASON = "No reason recorded";

export type ReasonCount = { reason: string | null; count: number };

/** One arm of the diagram. `null` is a stage that the review has not used. */
export type Arm = {
  /** With duplicates for the databases. PRISMA gives the other arm no box for them, so it counts papers. */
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
  /** Those of the other arm's papers that chaining never found. */
  addedById: number;
  /** The stage at which an acceptance is an inclusion. */
  includedAt: "screening" | "fulltext";
};

const papersIn = (cohorts: readonly PrismaCountRow[]): number => sumOf(cohorts, ({ papers }) => papers);

const reasonKey = ({ reason }: PrismaCountRow): string =>
  unaccent(reason ?? "")
    .replace(/\s+/g, " ")
    .replace(/\.$/, "");

/** Most frequent first, the unexplained last. Spellings that differ in case or accents are one reason. */
function reasonsOf(cohorts: readonly PrismaCountRow[]): ReasonCount[] {
  const byFrequency = (a: ReasonCount, b: ReasonCount): number =>
    Number(a.reason === null) - Number(b.reason === null) ||
    b.count - a.count ||
    compareText(a.reason ?? "", b.reason ?? "");
  return [...groupBy(cohorts, reasonKey).values()]
    .map((alike) => {
      const [commonest] = alike.map(({ reason, papers }) => ({ reason, count: papers })).sort(byFrequency);
      return { reason: commonest.reason, count: papersIn(alike) };
    })
    .sort(byFrequency);
}

/** Every paper falls in exactly one of these, by its latest decision: so the boxes add up. */
type Outcome = keyof Arm["reasons"] | "awaitingScreening" | "awaitingAssessment" | "included";

const REJECTIONS = { screening: "excluded", retrieval: "notRetrieved", fulltext: "ineligible" } as const;

function outcomeOf({ status, stage, automatic }: PrismaCountRow, furthest: Stage): Outcome {
  if (status === "rejected") return automatic ? "filtered" : REJECTIONS[stage];
  if (status === "accepted") return furthest === "fulltext" && stage !== "fulltext" ? "awaitingAssessment" : "included";
  return stage === "screening" ? "awaitingScreening" : "awaitingAssessment";
}

function armOf(
  cohorts: readonly PrismaCountRow[],
  arrivals: Pick<Arm, "identified" | "duplicates">,
  furthest: Stage,
): Arm {
  const outcomes = groupBy(cohorts, (cohort) => outcomeOf(cohort, furthest));
  const count = (...names: Outcome[]): number => sumOf(names, (name) => papersIn(outcomes.get(name) ?? []));
  const reasons = (name: Outcome): ReasonCount[] => reasonsOf(outcomes.get(name) ?? []);
  const [wereSought, wereAssessed] = [furthest !== "screening", furthest === "fulltext"];
  return {
    ...arrivals,
    papers: papersIn(cohorts),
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
 * `metAgain` counts the works that chaining reached when the library held them already.
 */
export function computePrismaFlow(cohorts: readonly PrismaCountRow[], metAgain: number): Flow {
  const isUsed = (stage: Stage): boolean => cohorts.some((cohort) => cohort.stage === stage);
  const furthest = (["fulltext", "retrieval"] as const).find(isUsed) ?? "screening";
  const searched = cohorts.filter(({ origin }) => origin === "databases");
  const others = cohorts.filter(({ origin }) => origin !== "databases");
  const records = sumOf(searched, ({ database_records }) => database_records);
  const finds = sumOf(cohorts, ({ other_records }) => other_records) + metAgain;
  return {
    databases: armOf(searched, { identified: records, duplicates: records - papersIn(searched) }, furthest),
    other: armOf(others, { identified: papersIn(others), duplicates: finds - papersIn(others) }, furthest),
    addedById: papersIn(others.filter(({ origin }) => origin === "ids")),
    includedAt: furthest === "fulltext" ? "fulltext" : "screening",
  };
}
