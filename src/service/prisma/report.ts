import { distinct, groupBy, sumBy } from "../../domain/common/collections.js";
import { formatCount } from "../../domain/common/text.js";
import { computePrismaFlow, type Flow } from "../../domain/prisma/flow.js";
import type { SearchReport } from "../../domain/prisma/search-report.js";
import type { LibraryReader } from "../ports.js";
import type { PrismaAppendix, PrismaReport } from "./ports.js";
import { describeSearches } from "./searches.js";

/** The notes that go with the diagram, on what its counts leave out or assume. */
function writeNotes({ databases, other, includedAt }: Flow, searches: readonly SearchReport[]): string[] {
  const pending = sumBy([databases, other], (arm) => arm.awaitingScreening + arm.awaitingAssessment);
  const capped = searches.filter((search) => search.capped);
  return [
    other.duplicates > 0 &&
      `Records identified by other methods are counted after removing ${formatCount(other.duplicates, "duplicate")}.`,
    includedAt === "screening" && "No full-text assessment is recorded: included means accepted at screening.",
    pending > 0 && `The review is under way: a decision is pending on ${formatCount(pending, "paper")}.`,
    capped.length > 0 &&
      `A cap cut ${formatCount(capped.length, "search", "searches")} short: only the records retrieved are counted.`,
    "Which reports belong to one study is not recorded.",
  ].filter((note) => note !== false);
}

/** Computes the PRISMA report from the records and decisions as they are now. */
export async function readPrismaReport(library: LibraryReader): Promise<PrismaReport> {
  const searches = describeSearches(await library.papers.searches(), await library.chaining.countRounds());
  const flow = computePrismaFlow(
    await library.prisma.countRows(),
    sumBy(searches, ({ chain }) => chain?.already_in_library ?? 0),
  );
  const searched = searches.filter(({ kind }) => kind === "equation" || kind === "file");
  const sources = [...groupBy(searched, ({ source }) => source)].map(([name, group]) => ({
    name,
    count: sumBy(group, ({ records }) => records),
  }));
  return { flow, searches, sources: sources.sort((a, b) => b.count - a.count), notes: writeNotes(flow, searches) };
}

/** Reads the PRISMA report, and adds who screened and the papers that chaining started from. */
export async function readPrismaAppendix(
  library: LibraryReader,
  review: string,
  version: string,
): Promise<PrismaAppendix> {
  const report = await readPrismaReport(library);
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
  return { ...report, review, version, corpusHash, screeners, origins };
}
