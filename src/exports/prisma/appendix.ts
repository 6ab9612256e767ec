import { formatCount, formatNumber } from "../../domain/common/text.js";
import { type Arm, type Flow, NO_REASON } from "../../domain/prisma/flow.js";
import { groupSearches, type SearchGroup } from "../../domain/prisma/search-groups.js";
import { isIndexName } from "../../domain/records/indexes.js";
import type { PrismaAppendix, SearchReport } from "../../service/prisma/ports.js";
import { renderCitationSearching } from "./citation-searching.js";
import { escapeMarkdown, formatIfRecorded, NOT_RECORDED, renderCodeBlock, renderMarkdownTable } from "./markdown.js";

const ARMS = ["Databases and registers", "Other methods"];

/** The rows of the flow table that apply to both arms (databases and other methods), after identification. */
const FLOW_ROWS: Record<string, (arm: Arm) => number | null> = {
  "Marked ineligible by filters": (arm) => arm.filtered - arm.stopped,
  "Set aside by the stopping test": (arm) => arm.stopped,
  "Records for screening": (arm) => arm.papers - arm.filtered,
  "Excluded at screening": (arm) => arm.excluded,
  "Pending screening": (arm) => arm.awaitingScreening,
  "Reports sought for retrieval": (arm) => arm.sought,
  "Reports not retrieved": (arm) => arm.notRetrieved,
  "Pending assessment": (arm) => arm.awaitingAssessment,
  "Reports assessed for eligibility": (arm) => arm.assessed,
  "Excluded at full text": (arm) => arm.ineligible,
  Included: (arm) => arm.included,
};

const STEPS: [keyof Arm["reasons"], string][] = [
  ["filtered", "Automation"],
  ["excluded", "Screening"],
  ["notRetrieved", "Retrieval"],
  ["ineligible", "Full text"],
];

const HEADINGS = { equation: "Search", file: "Imported file", ids: "Added by identifier", chain: "Citation search" };

const describeFile = ({ query, read_from, records, imported_on }: SearchReport): string =>
  `File: ${escapeMarkdown(query)} (${escapeMarkdown(read_from)}, ${formatCount(records, "record")}), imported on ${imported_on}`;

/** What only a search that b2g ran itself has. */
function describeRun({
  kind,
  query,
  read_from,
  hits,
  cap,
  shortfall,
  translation_report,
}: SearchReport): (string | false)[] {
  // If the number of hits is unknown, as in a search imported from the Python tool, we cannot say that there was no
  // cap.
  const uncapped = hits === null ? NOT_RECORDED : "none";
  return [
    kind === "ids" && `Identifiers: ${escapeMarkdown(query)}`,
    !isIndexName(read_from) && `Read from: ${escapeMarkdown(read_from)}`,
    `Cap: ${cap === null ? uncapped : `**cut at ${formatCount(cap, "record")}**`}`,
    shortfall !== undefined &&
      `Shortfall: **${formatNumber(shortfall.announced)} announced, ${formatNumber(shortfall.received)} received**`,
    ...translation_report.map((line) => `Translation: ${escapeMarkdown(line)}`),
  ];
}

function renderSearch(group: SearchGroup, number: number): string[] {
  const { kind, platform, strategy, dates, members } = group;
  const [{ query, executed_query }] = members;
  const typed = kind === "equation" ? query : strategy;
  const facts = [
    kind === "file" && `Platform: ${platform === null ? NOT_RECORDED : escapeMarkdown(platform)}`,
    kind === "file" && strategy === null && `Query: ${NOT_RECORDED}`,
    `Date of search: ${dates.join(", ") || NOT_RECORDED}`,
    `Hits: ${formatIfRecorded(group.hits)}`,
    `Records retrieved: ${formatNumber(group.records)}`,
    ...(kind === "file" ? [`Counted as: ${group.counted_as}`, ...members.map(describeFile)] : describeRun(members[0])),
  ];
  return [
    `### ${number}. ${HEADINGS[kind]}: ${escapeMarkdown(group.source)}`,
    ...(typed === null ? [] : ["Query:", renderCodeBlock(typed)]),
    ...(executed_query === null ? [] : ["As executed:", renderCodeBlock(executed_query)]),
    facts.flatMap((fact) => (fact ? `- ${fact}` : [])).join("\n"),
  ];
}

/** The included studies and reports, with those of the previous version in an update. */
function renderIncludedTable({ flow }: PrismaAppendix): string {
  const rows =
    flow.previous_reports === undefined
      ? [["Included", flow.new_studies, flow.new_reports]]
      : [
          ["Previous version", flow.previous_studies ?? null, flow.previous_reports],
          ["New", flow.new_studies, flow.new_reports],
          ["Total", flow.total_studies ?? null, flow.total_reports ?? null],
        ];
  return renderMarkdownTable(["", "Studies", "Reports"], rows);
}

const renderFlowTable = ({ databases, other }: Flow): string =>
  renderMarkdownTable(
    ["", ...ARMS],
    [
      ["Records identified", databases.identified, other.identified],
      ["Duplicates removed", databases.duplicates, ""],
      ...Object.entries(FLOW_ROWS).map(([label, count]) => [label, count(databases), count(other)]),
    ],
  );

function renderReasonTable({ databases, other }: Flow): string {
  const rows = STEPS.flatMap(([key, step]) =>
    [databases, other].flatMap((arm, index) =>
      arm.reasons[key].map(({ reason, count }) => [step, ARMS[index], reason ?? NO_REASON, count]),
    ),
  );
  return renderMarkdownTable(["Step", "Arm", "Reason", "Papers"], rows);
}

/**
 * Writes the methods appendix in Markdown: the PRISMA counts, every search, the citation searching, and who screened.
 */
export function renderAppendix(report: PrismaAppendix): string {
  const { arms, searches, screeners } = report;
  const entries = groupSearches(searches)
    .filter(({ kind }) => kind !== "chain")
    .flatMap((search, index) => renderSearch(search, index + 1));
  const reasons = renderReasonTable(arms);
  const blocks = [
    `# Search and screening: ${escapeMarkdown(report.review)}`,
    `Computed by bib2graph ${report.version} from the library with the corpus hash \`${report.corpusHash}\`.`,
    "## Flow",
    renderFlowTable(arms),
    renderIncludedTable(report),
    report.notes.map(escapeMarkdown).join(" "),
    "## Searches",
    ...(entries.length > 0 ? entries : ["None is recorded."]),
    ...renderCitationSearching(report),
    "## Duplicates",
    "Records were merged where they share an identifier and have compatible titles, or agree in title, authors, year " +
      "and container, unless a reviewer merged or split them. A paper that a database or register gave counts in that arm, " +
      "however else it was found.",
    "## Screening",
    screeners.length > 0
      ? "Each paper's latest decision at each stage, over the whole review. Names are as they were given, not authenticated."
      : "No decision is recorded.",
    renderMarkdownTable(
      ["Stage", "Decided by", "Proposed by", "Through", "Accepted", "Rejected"],
      screeners.map(({ stage, method, actor, proposer, via, accepted, rejected }) => [
        stage,
        method === "automatic" ? "automatic" : actor,
        via === "proposal" ? proposer : "",
        method === "ruling" ? `${via}, as a ruling` : via,
        accepted,
        rejected,
      ]),
    ),
    reasons && `### Reasons for exclusion\n\n${reasons}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
