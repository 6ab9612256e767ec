import { distinct, groupBy, sumBy } from "../../domain/common/collections.js";
import { computePrismaFlow, isInDatabasesArm } from "../../domain/prisma/flow.js";
import { countIncluded } from "../../domain/prisma/included.js";
import type { SearchReport } from "../../domain/prisma/search-report.js";
import { type PrismaSummary, toFlowCounts } from "../../domain/prisma/summary.js";
import type { Context } from "../pipeline/context.js";
import { findVerifiedSnapshot } from "../pipeline/named-snapshot.js";
import type { LibraryReader } from "../ports.js";
import type { SnapshotSummary } from "../snapshots/ports.js";
import { describeIndexes, writeNotes } from "./notes.js";
import type { PrismaAppendix, PrismaCounts, PrismaReport } from "./ports.js";
import { describeSearches } from "./searches.js";

/** Call it with the library closed. */
export const findPreviousVersion = async (
  since: string | undefined,
  context: Context,
): Promise<SnapshotSummary | undefined> => (since === undefined ? undefined : findVerifiedSnapshot(context, since));

function listSources(searches: readonly SearchReport[], hits: PrismaCounts["hits"]): PrismaSummary["sources"] {
  const counted = new Map(hits.map(({ search, records }) => [search, records]));
  const searched = searches.filter(({ counted_as }) => isInDatabasesArm(counted_as));
  return [...groupBy(searched, ({ source, counted_as }) => `${counted_as} ${source}`).values()]
    .map((same) => ({
      name: same[0].source,
      counted_as: same[0].counted_as,
      records: sumBy(same, ({ search }) => counted.get(search) ?? 0),
    }))
    .sort((a, b) => b.records - a.records);
}

/** Computes the PRISMA report from the records and decisions as they are now; with `since`, for an updated review. */
export async function readPrismaReport(library: LibraryReader, since?: SnapshotSummary): Promise<PrismaReport> {
  const all = describeSearches(await library.papers.searches(), await library.chaining.countRounds());
  const { rows, hits, previous } = await library.prisma.count(all, since?.snapshot_dir);
  const searches = previous
    ? all.flatMap((one) =>
        previous.searches.filter(({ search }) => search === one.search).map((added) => ({ ...one, ...added })),
      )
    : all;
  const arms = computePrismaFlow(
    rows,
    sumBy(searches, ({ chain }) => chain?.already_in_library ?? 0),
  );
  const links = await library.studies.links();
  const recordsStudies = links.length > 0 || (await library.screening.protocol()) !== undefined;
  const papers = Array.from(await library.papers.keys({ scope: "included" }));
  const included = countIncluded(papers, recordsStudies ? links : null, previous);
  const contributing = all.filter(({ search }) => [...searches, ...hits].some((one) => one.search === search));
  const indexes = await library.prisma.countByIndex(all);
  return {
    flow: toFlowCounts(arms, included),
    included_at: arms.includedAt,
    sources: listSources(contributing, hits),
    indexes,
    searches,
    notes: [
      ...writeNotes(arms, included, searches, since && previous && { ...since, reopened: previous.reopened }),
      ...describeIndexes(indexes),
    ],
    arms,
  };
}

/** Reads the PRISMA report, and adds who screened and the papers that chaining started from. */
export async function readPrismaAppendix(
  library: LibraryReader,
  { workspace, ports }: Context,
  since?: SnapshotSummary,
): Promise<PrismaAppendix> {
  const report = await readPrismaReport(library, since);
  const ids = distinct(report.searches.flatMap(({ chain }) => chain?.origins ?? []));
  const matches = await library.papers.locate(ids);
  const papers = await library.papers.list(["authors", "year", "title", "doi"], {
    keys: matches.flat().map(({ key }) => key),
  });
  const byKey = new Map(papers.map((paper) => [paper.key, paper]));
  const origins: PrismaAppendix["origins"] = new Map();
  for (const [at, id] of ids.entries()) {
    const paper = byKey.get(matches[at][0]?.key);
    if (paper) origins.set(id, paper);
  }
  const [screeners, corpusHash] = [await library.prisma.screeners(), await library.papers.corpusHash()];
  return { ...report, review: workspace.manifest.name, version: ports.host.version, corpusHash, screeners, origins };
}
