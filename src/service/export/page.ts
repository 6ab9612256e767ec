import { sumOf } from "../../domain/common/collections.js";
import type { Network } from "../../domain/networks/network.js";
import type { Scope } from "../../domain/records/paper.js";
import { computeReadingList } from "../networks/reading.js";
import type { PaperStats } from "../papers/ports.js";
import type { Context } from "../pipeline/context.js";
import { usableNetworks } from "./networks.js";
import type { Format, PlannedFile } from "./plan.js";
import type { CorpusOverview, NamedCount, PageContent, ReadingListEntry } from "./ports.js";
import { exportedPapers } from "./records.js";

const READING_LENGTH = 20;
const TOP_LENGTH = 10;

/** Only a coupling network has one. */
export const readingFor = async (network: Network | undefined, context: Context): Promise<ReadingListEntry[]> =>
  network?.kind === "bibliographic_coupling" ? computeReadingList(context, network, READING_LENGTH) : [];

async function overviewOf(tallies: PaperStats, scope: Scope): Promise<CorpusOverview> {
  const tallied = async (by: "year" | "venue" | "author", limit?: number): Promise<NamedCount[]> => {
    const { groups } = await tallies.countBy(by, limit, scope);
    return groups.flatMap(({ key, count }) => (key === null ? [] : { name: String(key), count }));
  };
  const census = await tallies.countByStatus(scope);
  return {
    papers: sumOf(census, (row) => row.papers),
    accepted: sumOf(census, (row) => (row.status === "accepted" ? row.papers : 0)),
    years: (await tallied("year")).map(({ name, count }) => ({ year: Number(name), count })),
    coverage: {
      doi: sumOf(census, (row) => row.with_doi),
      abstract: sumOf(census, (row) => row.with_abstract),
      references: sumOf(census, (row) => row.with_references),
    },
    venues: await tallied("venue", TOP_LENGTH),
    authors: await tallied("author", TOP_LENGTH),
  };
}

async function contentOf(networks: Network[], scope: Scope, context: Context): Promise<PageContent> {
  const coupling = networks.find(({ kind }) => kind === "bibliographic_coupling");
  return {
    title: context.workspace.manifest.name,
    overview: await context.read(({ papers: tallies }) => overviewOf(tallies, scope)),
    reading: await readingFor(coupling, context),
    papers: (ids) => exportedPapers({ ids }, context),
  };
}

export const page: Format = {
  takes: "kind",
  async plan(selection, context) {
    const { build, networks } = await usableNetworks(selection, context, 1);
    const file: PlannedFile = {
      name: "map.html",
      content: async (writers) => writers.html(networks, await contentOf(networks, build.recipe.scope, context)),
    };
    return { files: [file], networks: networks.length };
  },
};
