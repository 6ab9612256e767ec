import { dataError } from "../../domain/common/errors.js";
import type { Network } from "../../domain/networks/network.js";
import { computeReadingOrder, type Role } from "../../domain/networks/reading-order.js";
import type { Context } from "../pipeline/context.js";

export type ReadingEntry = {
  position: number;
  id: string;
  title: string | null;
  year: number | null;
  cluster: number;
  role: Role;
  why: string;
};

/** Throws if the user asked for a cluster that the coupling network does not have. */
export function checkCluster(cluster: number | undefined, clusterCount: number): void {
  if (cluster === undefined || cluster <= clusterCount) return;
  const known = clusterCount === 0 ? "The coupling network has none." : `They run from 1 to ${clusterCount}.`;
  throw dataError(`There is no cluster ${cluster}. ${known}`, { fix: ["read", "clusters"] });
}

/**
 * The first `limit` papers to read from a coupling network, or none if it has no clusters. Call it while the library is
 * closed.
 */
export async function computeReadingList(
  context: Context,
  coupling: Network,
  limit: number,
  cluster?: number,
): Promise<ReadingEntry[]> {
  const { nodes, edges, clusters } = coupling;
  if (clusters.length === 0) return [];
  const { cites, reviews } = await context.read(async ({ corpus }) => ({
    cites: await corpus.citationsAmong(nodes.map(({ id }) => id)),
    reviews: new Set(await corpus.reviews()),
  }));
  const papers = nodes.map(({ id, title = id, community = 0, year = null, cited_by_count = 0, is_retracted }) => ({
    title,
    citations: cited_by_count,
    cluster: community,
    year,
    isReview: reviews.has(id),
    isRetracted: is_retracted === true,
  }));
  return computeReadingOrder({ papers, edges, cites }, limit, cluster).map(({ paper, role, why }, at) => {
    const { id, title = null } = nodes[paper];
    return { position: at + 1, id, title, year: papers[paper].year, cluster: papers[paper].cluster, role, why };
  });
}
