// Writes `methods.md`. Every sentence is built from stored facts, and is left out where the library lacks them.
import { distinct, distinctBy, sumBy } from "../../domain/common/collections.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import { type Arm, countOtherResults, NO_REASON, type ReasonCount } from "../../domain/prisma/flow.js";
import { groupSearches, type SearchGroup } from "../../domain/prisma/search-groups.js";
import type { Stage } from "../../domain/records/decision.js";
import { isSameReason } from "../../domain/screening/reasons.js";
import { toVoterKey } from "../../domain/screening/votes.js";
import type { MethodsFacts, Screener } from "../../service/prisma/ports.js";
import { escapeMarkdown } from "./markdown.js";

type Sentence = string | false | null | undefined;

const joinWithAnd = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

const countWithVerb = (count: number, noun: string): string => formatCount(count, `${noun} was`, `${noun}s were`);

const endSentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

/** Adds up a count over both arms of the diagram. */
const sumArms = ({ arms }: MethodsFacts, count: (arm: Arm) => number | null): number =>
  (count(arms.databases) ?? 0) + (count(arms.other) ?? 0);

/** `Wrong habitat (n = 3); No control (n = 1)`, over both arms. */
function listReasons({ arms }: MethodsFacts, step: keyof Arm["reasons"]): string {
  const all = [...arms.databases.reasons[step], ...arms.other.reasons[step]];
  const findAlike = ({ reason }: ReasonCount): ReasonCount[] =>
    all.filter((other) => isSameReason(other.reason ?? NO_REASON, reason ?? NO_REASON));
  return all
    .filter((one) => findAlike(one)[0] === one)
    .map((one) => `${one.reason ?? NO_REASON} (n = ${formatNumber(sumBy(findAlike(one), ({ count }) => count))})`)
    .join("; ");
}

function describeProtocol({ protocol: stored }: MethodsFacts): Sentence[] {
  if (!stored) return [];
  const { question, criteria } = stored.protocol;
  return [
    question && endSentence(`The review question was: ${question}`),
    criteria.include.length > 0 && endSentence(`The inclusion criteria were: ${criteria.include.join("; ")}`),
    criteria.exclude.length > 0 && endSentence(`The exclusion criteria were: ${criteria.exclude.join("; ")}`),
    stored.version > 1 &&
      `The protocol was last changed on ${stored.stored_at.slice(0, 10)}, to version ${stored.version}.`,
  ];
}

const SOURCE_KINDS = {
  database: "",
  register: "a register",
  website: "a website",
  organisation: "an organisation",
  citations: "citation searching",
};

function describeSearch({ kind, source, platform, dates, hits, records, counted_as, members }: SearchGroup): string {
  const [{ chain, cap, shortfall }] = members;
  const when = dates.length > 0 ? ` on ${joinWithAnd(dates)}` : "";
  if (kind === "ids") return `${countWithVerb(records, "known record")} added by identifier from ${source}${when}.`;
  if (chain) {
    const direction = chain.direction === "both" ? "backward and forward" : chain.direction;
    const origins = chain.origins.length > 0 ? ` from ${formatCount(chain.origins.length, "seed reference")}` : "";
    const cut = members[0].capped ? ", within a cap" : shortfall ? ", from incomplete lists" : "";
    return `A ${direction ? `${direction} ` : ""}citation search${origins} in ${source}${when} gave ${formatCount(chain.new_candidates, "new record")}${cut}.`;
  }
  const about = [SOURCE_KINDS[counted_as], platform && `via ${platform}`].filter(Boolean).join(", ");
  const part =
    hits === null || hits === records
      ? ""
      : ` (${formatCount(hits, "hit")}${shortfall ? ", not all of which the index delivered" : cap === null ? " reported" : ", cut by a cap"})`;
  return `A search of ${source}${about && ` (${about})`}${when} gave ${formatCount(records, "record")}${part}.`;
}

function describeIdentification(facts: MethodsFacts): Sentence[] {
  const { flow, version } = facts;
  const [records, others] = [flow.database_results + flow.register_results, countOtherResults(flow)];
  const automatic = sumArms(facts, (arm) => arm.filtered);
  const stopped = sumArms(facts, (arm) => arm.stopped);
  return [
    ...groupSearches(facts.searches).map(describeSearch),
    `Records were managed in bib2graph ${version}.`,
    records > 0 &&
      `Of the ${formatCount(records, "record")} from databases${flow.register_results > 0 ? " and registers" : ""}, ${formatCount(flow.duplicates, "was removed as a duplicate", "were removed as duplicates")}.`,
    others > 0 && `Other methods identified ${formatCount(others, "further record")}.`,
    automatic > 0 &&
      `${countWithVerb(automatic, "record")} excluded by automation, without being read: ${listReasons(facts, "filtered")}.`,
    stopped > 0 &&
      "The stopping test is that of Callaghan and Müller-Hansen (2020, doi:10.1186/s13643-020-01521-4), and assumes that records were read best first or at random.",
  ];
}

/** How each kind of decision was made. `names` is empty unless every such decision has a name. */
const METHODS: Record<Exclude<Screener["method"], "automatic">, (names: string) => string> = {
  votes: () => "votes that agreed",
  ruling: (names) => (names ? `a ruling of ${names}` : "a ruling"),
  single: (names) => (names ? `one screener, ${names}` : "one screener"),
  where: () => "a search expression, in bulk",
};

/** Who decided the papers at a stage, and how far those who voted agreed. */
function describeDecisions(
  { screeners, voting }: MethodsFacts,
  stage: Stage,
  noun: string,
  decided: number,
): Sentence[] {
  const { voters, agreement } = voting.filter((one) => one.stage === stage)[0];
  const ways = Object.entries(METHODS).flatMap(([method, describe]) => {
    const rows = screeners.filter((row) => row.stage === stage && row.method === method);
    const count = sumBy(rows, ({ accepted, rejected }) => accepted + rejected);
    const names = distinctBy(
      rows.flatMap(({ actor }) => actor ?? []),
      toVoterKey,
    );
    const isNamed = rows.every(({ actor }) => actor !== null);
    return count === 0 ? [] : `${describe(isNamed ? names.join(" or ") : "")} (n = ${formatNumber(count)})`;
  });
  const made = screeners.filter((row) => row.stage === stage && row.method !== "automatic");
  const skipped = decided - sumBy(made, ({ accepted, rejected }) => accepted + rejected);
  if (skipped > 0) ways.push(`a decision at a later stage (n = ${formatNumber(skipped)})`);
  const proposers = distinct(screeners.flatMap((row) => (row.stage === stage && row.proposer) || []));
  const kappa =
    typeof agreement?.kappa === "number" &&
    `; ${voters.length > 2 ? "mean pairwise " : ""}Cohen's kappa ${agreement.kappa.toFixed(2)}`;
  return [
    agreement &&
      `Votes were cast by ${joinWithAnd(voters)}, whose first votes agreed on ${Number(agreement.percent.toFixed(1))}% of the ${formatCount(agreement.papers, noun)} that two or more voted on${kappa || ""}.`,
    ways.length > 0 && `The ${noun}s were decided by ${ways.join(", or by ")}.`,
    proposers.length > 0 && `Decisions proposed by ${joinWithAnd(proposers)} took effect on approval.`,
  ];
}

function describeScreening(facts: MethodsFacts): Sentence[] {
  const pending = sumArms(facts, (arm) => arm.awaitingScreening);
  const screened = sumArms(facts, (arm) => arm.papers - arm.filtered) - pending;
  return [
    screened > 0 &&
      `${countWithVerb(screened, "record")} screened, and ${formatNumber(sumArms(facts, (arm) => arm.excluded))} excluded.`,
    ...describeDecisions(facts, "screening", "record", screened),
    pending > 0 && `${formatCount(pending, "record still awaits", "records still await")} screening.`,
  ];
}

function describeAssessment(facts: MethodsFacts): Sentence[] {
  const [sought, missing, assessed, excluded, pending] = (
    ["sought", "notRetrieved", "assessed", "ineligible", "awaitingAssessment"] as const
  ).map((key) => sumArms(facts, (arm) => arm[key]));
  return [
    sought > 0 &&
      `${countWithVerb(sought, "report")} sought for retrieval${missing > 0 ? `, of which ${formatNumber(missing)} could not be retrieved` : ""}.`,
    assessed > 0 &&
      `${countWithVerb(assessed, "report")} assessed in full, and ${excluded > 0 ? `${formatNumber(excluded)} excluded: ${listReasons(facts, "ineligible")}` : "none excluded"}.`,
    ...describeDecisions(facts, "fulltext", "report", assessed),
    pending > 0 && `${formatCount(pending, "report still awaits", "reports still await")} assessment.`,
  ];
}

function describeInclusion({ flow, included_at, extraction }: MethodsFacts): Sentence[] {
  const reports = formatCount(flow.new_reports, "report");
  const included =
    flow.new_studies === null ? reports : `${formatCount(flow.new_studies, "study", "studies")} in ${reports}`;
  return [
    flow.new_reports > 0 &&
      `The review includes ${included}${included_at === "screening" ? ", as accepted at screening" : ""}.`,
    extraction.reports > 0 &&
      `Data on ${joinWithAnd(extraction.fields)} were recorded for ${formatCount(extraction.reports, "included report")}.`,
  ];
}

/** What a journal will ask for, and the library does not know. */
function listGaps({ searches, protocol, flow, included_at, screeners }: MethodsFacts): string[] {
  const files = groupSearches(searches).filter(({ kind }) => kind === "file");
  const lacking = (what: string, flag: string, lacks: (group: SearchGroup) => boolean): Sentence => {
    const sources = distinct(files.filter(lacks).map(({ source }) => source));
    return (
      sources.length > 0 &&
      `The ${what} of the search of ${escapeMarkdown(joinWithAnd(sources))}: \`seed --from-file\` with \`${flag}\`.`
    );
  };
  const criteria = protocol?.protocol.criteria;
  return [
    !criteria?.include.length && !criteria?.exclude.length && "The eligibility criteria: `curate protocol`.",
    lacking("date", "--searched-on", ({ dates }) => dates.length === 0),
    lacking("platform", "--platform", ({ platform }) => platform === null),
    lacking("strategy", "--strategy", ({ strategy }) => strategy === null),
    screeners.some(({ method, actor }) => method === "single" && actor === null) &&
      "Who made some of the decisions: `--by`.",
    included_at === "screening" && "Any assessment of full texts: `--stage fulltext`.",
    flow.new_studies === null && "Which reports belong to one study: `curate link`.",
  ].filter((gap) => typeof gap === "string");
}

export function renderMethods(facts: MethodsFacts): string {
  const paragraphs = [
    describeProtocol,
    describeIdentification,
    describeScreening,
    describeAssessment,
    describeInclusion,
  ].map((describe) => escapeMarkdown(describe(facts).filter(Boolean).join(" ")));
  const gaps = listGaps(facts).map((gap) => `- ${gap}`);
  const blocks = [
    `# Methods: ${escapeMarkdown(facts.review)}`,
    ...paragraphs,
    ...(gaps.length > 0 ? ["## Not recorded", gaps.join("\n")] : []),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
