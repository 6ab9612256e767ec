import { groupBy } from "../../domain/common/collections.js";
import type { GroupCount } from "../papers/ports.js";
import type { Context } from "../pipeline/context.js";
import { readPaperClusters } from "./current.js";

/**
 * Counts the papers in each coupling cluster, in cluster order. A last group with the key `null` counts the papers that
 * are in no cluster.
 */
export async function countPapersByCluster(
  context: Context,
  total: number,
  limit: number,
): Promise<{ groups: GroupCount[]; count: number }> {
  const clusters = await readPaperClusters(context);
  const groups = [...groupBy(clusters.values(), (cluster) => cluster)]
    .sort(([a], [b]) => a - b)
    .map(([key, { length }]): GroupCount => ({ key, count: length }));
  if (total > clusters.size) groups.push({ key: null, count: total - clusters.size });
  return { groups: groups.slice(0, limit), count: groups.length };
}
