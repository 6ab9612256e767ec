import { distinct, groupBy, sumBy } from "../../domain/common/collections.js";
import { formatCount, formatList, formatNumber } from "../../domain/common/text.js";
import type { PrismaAppendix, SearchReport } from "../../service/prisma/ports.js";
import { NOT_RECORDED, renderMarkdownTable } from "./markdown.js";

/** One index's part in a run of `chain`. TARCiS calls such a run an iteration. */
type Iteration = SearchReport & { chain: NonNullable<SearchReport["chain"]> };

function describeDirection({ chain: { direction, since } }: Iteration): string {
  const named = direction === "both" ? "backward and forward" : (direction ?? NOT_RECORDED);
  return since === null ? named : `${named}, since ${since}`;
}

/** An index without citers goes backward only, so directions that differ are listed with their index. */
function describeDirections(iterations: readonly Iteration[]): string {
  const hasSeveralIndexes = distinct(iterations.map(({ source }) => source)).length > 1;
  const directions = [...groupBy(iterations, describeDirection)];
  if (!hasSeveralIndexes || directions.length === 1) return directions.map(([direction]) => direction).join(", ");
  return directions
    .map(([direction, same]) => `${direction} (${distinct(same.map(({ source }) => source)).join(", ")})`)
    .join("; ");
}

function describeCap({ hits, cap, shortfall, chain: { left_out, citers_capped } }: Iteration): string {
  const cuts = [
    cap !== null && `the best ${formatNumber(cap)} a hop were kept, and ${formatNumber(left_out)} left out`,
    citers_capped > 0 && `only the most cited citers of ${formatCount(citers_capped, "seed reference")} were taken`,
    shortfall &&
      `the index announced ${formatNumber(shortfall.announced)} works and gave ${formatNumber(shortfall.received)}`,
  ];
  return cuts.filter(Boolean).join("; ") || (hits === null ? NOT_RECORDED : "none");
}

const ITERATION_COLUMNS: Record<string, (iteration: Iteration) => string | number | null> = {
  "No.": ({ chain }) => chain.iteration,
  Date: ({ date }) => date,
  Direction: describeDirection,
  Hops: ({ chain }) => chain.depth,
  "Seed references": ({ chain }) => chain.origins.length || null,
  "Works reached": ({ hits }) => hits,
  "Known already": ({ chain }) => chain.already_in_library,
  New: ({ chain }) => chain.new_candidates,
  Accepted: ({ chain }) => chain.accepted,
  Undecided: ({ chain }) => chain.undecided,
  "References not in the index": ({ chain }) => chain.not_found,
  "References unchecked": ({ chain }) => chain.unchecked,
  Cap: describeCap,
  Index: ({ source }) => source,
};

const UNCHECKED_NOTE =
  "An unchecked reference was missing from the index's reply to a batch of ids, and that iteration did not ask for it singly.";

function renderSeedReferences(iterations: readonly Iteration[], { origins }: PrismaAppendix): string {
  const usedIn = new Map<string, number[]>();
  for (const { chain } of iterations)
    for (const id of chain.origins) usedIn.set(id, distinct([...(usedIn.get(id) ?? []), chain.iteration]));
  const rows = [...usedIn].map(([id, numbers]) => {
    const { authors = [], year, title, doi } = origins.get(id) ?? {};
    const byline = `${authors[0] ?? ""}${authors.length > 1 ? " et al." : ""}`;
    return [byline, String(year ?? ""), title ?? "", doi ?? id, numbers.join(", ")];
  });
  return renderMarkdownTable(["Authors", "Year", "Title", "DOI or id", "Iterations"], rows);
}

/**
 * Writes the appendix's section on citation searching, with the items that the TARCiS statement asks for (Hirt et al.
 * 2024, doi:10.1136/bmj-2023-078384).
 */
export function renderCitationSearching(report: PrismaAppendix): string[] {
  const iterations = report.searches.filter((search): search is Iteration => search.chain !== undefined);
  if (iterations.length === 0) return ["## Citation searching", "None is recorded."];
  const listDistinct = (describe: (iteration: Iteration) => string): string =>
    formatList(distinct(iterations.map(describe)), Infinity);
  const seeds = distinct(iterations.flatMap(({ chain }) => chain.origins)).length;
  const total = (key: "already_in_library" | "new_candidates" | "accepted"): string =>
    formatNumber(sumBy(iterations, ({ chain }) => chain[key]));
  return [
    "## Citation searching",
    renderMarkdownTable(
      ["TARCiS item", "In this review"],
      [
        ["Seed references", seeds > 0 ? `${formatCount(seeds, "paper")}, listed below` : null],
        ["Directions", describeDirections(iterations)],
        ["Dates", listDistinct(({ date }) => date ?? NOT_RECORDED)],
        ["Iterations", formatCount(distinct(iterations.map(({ chain }) => chain.iteration)).length, "iteration")],
        ["Citation indexes", listDistinct(({ source }) => source)],
        ["Tool", `bib2graph ${report.version}`],
        [
          "Deduplication",
          `${total("already_in_library")} finds were in the library already. Records were matched as described under Duplicates.`,
        ],
        [
          "Screening",
          "With the databases' records, as listed under Screening. Finds were ranked by their citation and text closeness to the accepted papers, or else to the seeds.",
        ],
        [
          "Results",
          `${total("new_candidates")} new records, of which ${total("accepted")} are accepted. The flow counts those that no database search found under other methods.`,
        ],
      ],
    ),
    "### Indexes",
    "The counts cover each index's searches and citation searches. Under Iterations, a paper that several indexes found is new for the first of them.",
    renderMarkdownTable(
      ["Index", "Papers found", "Found only by it", "Of those, accepted"],
      report.indexes.map((index) => [index.name, index.papers, index.found_only_here, index.accepted_only_here]),
    ),
    "### Iterations",
    renderMarkdownTable(
      Object.keys(ITERATION_COLUMNS),
      iterations.map((iteration) => Object.values(ITERATION_COLUMNS).map((getCell) => getCell(iteration))),
    ),
    ...(iterations.some(({ chain }) => chain.unchecked > 0) ? [UNCHECKED_NOTE] : []),
    ...(seeds > 0 ? ["### Seed references", renderSeedReferences(iterations, report)] : []),
  ];
}
