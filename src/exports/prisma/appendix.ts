import { formatCount, formatNumber } from "../../domain/common/text.js";
import { type Arm, type Flow, NO_REASON } from "../../domain/prisma/flow.js";
import type { PrismaAppendix, SearchReport } from "../../service/prisma/ports.js";
import { renderCitationSearching } from "./citation-searching.js";
import { escapeMarkdown, formatIfRecorded, NOT_RECORDED, renderCodeBlock, renderMarkdownTable } from "./markdown.js";

const ARMS = ["Databases", "Other methods"];

/** The rows of the flow table that apply to both arms (databases and other methods), after identification. */
const FLOW_ROWS: Record<string, (arm: Arm) => number | null> = {
  "Marked ineligible by filters": (arm) => arm.filtered,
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
  ["filtered", "Filter"],
  ["excluded", "Screening"],
  ["notRetrieved", "Retrieval"],
  ["ineligible", "Full text"],
];

const HEADINGS = { equation: "Search", file: "Imported file", ids: "Added by identifier", chain: "Citation search" };

function renderSearch(search: SearchReport, number: number): string[] {
  const { kind, query, executed_query, translation_report, date, cap } = search;
  const isFile = kind === "file";
  // If the number of hits is unknown, as in a search imported from the Python tool, we cannot say that there was no
  // cap.
  const uncapped = search.hits === null ? NOT_RECORDED : "none";
  const facts = [
    isFile && `File: ${escapeMarkdown(query)} (${escapeMarkdown(search.read_from)}), imported on ${search.imported_on}`,
    isFile && `Query: ${NOT_RECORDED}`,
    kind === "ids" && `Identifiers: ${escapeMarkdown(query)}`,
    !isFile && search.read_from !== "openalex" && `Read from: ${escapeMarkdown(search.read_from)}`,
    `Date of search: ${date ?? NOT_RECORDED}`,
    `Hits: ${formatIfRecorded(search.hits)}`,
    `Records retrieved: ${formatNumber(search.records)}`,
    !isFile && `Cap: ${cap === null ? uncapped : `**cut at ${formatCount(cap, "record")}**`}`,
    ...translation_report.map((line) => `Translation: ${escapeMarkdown(line)}`),
  ];
  return [
    `### ${number}. ${HEADINGS[kind]}: ${escapeMarkdown(search.source)}`,
    ...(kind === "equation" ? ["Query:", renderCodeBlock(query)] : []),
    ...(executed_query === null ? [] : ["As executed:", renderCodeBlock(executed_query)]),
    facts.flatMap((fact) => (fact ? `- ${fact}` : [])).join("\n"),
  ];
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
  const { flow, searches, screeners } = report;
  const entries = searches
    .filter(({ kind }) => kind !== "chain")
    .flatMap((search, index) => renderSearch(search, index + 1));
  const reasons = renderReasonTable(flow);
  const blocks = [
    `# Search and screening: ${escapeMarkdown(report.review)}`,
    `Computed by bib2graph ${report.version} from the library with the corpus hash \`${report.corpusHash}\`.`,
    "## Flow",
    renderFlowTable(flow),
    report.notes.map(escapeMarkdown).join(" "),
    "## Searches",
    ...(entries.length > 0 ? entries : ["None is recorded."]),
    ...renderCitationSearching(report),
    "## Duplicates",
    "Records were merged where they share an identifier and have compatible titles, or agree in title, authors, year " +
      "and container, unless a reviewer merged or split them. A paper that a database search found counts in that arm, " +
      "however else it was found.",
    "## Screening",
    screeners.length > 0
      ? "Each paper's latest decision at each stage. Names are as they were given, not authenticated."
      : "No decision is recorded.",
    renderMarkdownTable(
      ["Stage", "Decided by", "Proposed by", "Through", "Accepted", "Rejected"],
      screeners.map(({ stage, actor, proposer, via, accepted, rejected }) => [
        stage,
        via === "filter" ? "automatic" : actor,
        via === "proposal" ? proposer : "",
        via,
        accepted,
        rejected,
      ]),
    ),
    reasons && `### Reasons for exclusion\n\n${reasons}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
