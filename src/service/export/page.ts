// `export --format html`: collects the content of the interactive map page.

import { sumBy } from "../../domain/common/collections.js";
import type { BuildOptions } from "../../domain/networks/build-options.js";
import type { Network } from "../../domain/networks/network.js";
import { computeReadingList } from "../networks/reading.js";
import type { Context } from "../pipeline/context.js";
import type { LibraryReader } from "../ports.js";
import { readUsableNetworks } from "./networks.js";
import type { Format, PlannedFile } from "./plan.js";
import type { CorpusOverview, NamedCount, PageContent, ReadingListEntry } from "./ports.js";
import { readExportedPapers } from "./records.js";

const READING_LENGTH = 20;
const TOP_LENGTH = 10;

/** The reading list to show with a map. It is empty unless the network is a coupling network. */
export const readReadingList = async (network: Network | undefined, context: Context): Promise<ReadingListEntry[]> =>
  network?.kind === "bibliographic_coupling" ? computeReadingList(context, network, READING_LENGTH) : [];

/** Counts the papers that the build covers. */
async function readOverview({ papers: stats }: LibraryReader, { scope, where }: BuildOptions): Promise<CorpusOverview> {
  const keys = where && Array.from(await stats.keys({ where }));
  const countBy = async (by: "year" | "venue" | "author", limit?: number): Promise<NamedCount[]> => {
    const { groups } = await stats.countBy(by, limit, scope, keys);
    return groups.flatMap(({ key, count }) => (key === null ? [] : { name: String(key), count }));
  };
  const statusCounts = await stats.countByStatus(scope, keys);
  return {
    papers: sumBy(statusCounts, (row) => row.papers),
    accepted: sumBy(statusCounts, (row) => (row.status === "accepted" ? row.papers : 0)),
    years: (await countBy("year")).map(({ name, count }) => ({ year: Number(name), count })),
    coverage: {
      doi: sumBy(statusCounts, (row) => row.with_doi),
      abstract: sumBy(statusCounts, (row) => row.with_abstract),
      references: sumBy(statusCounts, (row) => row.with_references),
    },
    venues: await countBy("venue", TOP_LENGTH),
    authors: await countBy("author", TOP_LENGTH),
  };
}

async function readPageContent(networks: Network[], options: BuildOptions, context: Context): Promise<PageContent> {
  const coupling = networks.find(({ kind }) => kind === "bibliographic_coupling");
  return {
    title: context.workspace.manifest.name,
    overview: await context.read((library) => readOverview(library, options)),
    reading: await readReadingList(coupling, context),
    papers: (ids) => readExportedPapers({ ids }, context),
  };
}

export const page: Format = {
  takes: ["kind"],
  async plan(selection, context) {
    // The page's counts and details come from the library as it is now, so its maps must too.
    const { build, networks } = await readUsableNetworks(selection, context, 1, "recompute");
    const file: PlannedFile = {
      name: "map.html",
      content: async (writers) => writers.html(networks, await readPageContent(networks, build.recipe, context)),
    };
    return { files: [file], networks: networks.length };
  },
};
