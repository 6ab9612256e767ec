import { groupBy } from "../../domain/common/collections.js";
import type { GroupCount } from "../papers/ports.js";
import type { Context } from "../pipeline/context.js";
import { readPaperClusters } from "./current.js";

/**
 * Counts the papers in each coupling cluster, in cluster order. A last group with the key `null` counts the papers that
 * are in no cluster. `total` papers are counted: those in `ids`, or without it all.
 */
export async function countPapersByCluster(
  context: Context,
  total: number,
  ids?: ReadonlySet<string>,
): Promise<GroupCount[]> {
  const clusters = new Map([...(await readPaperClusters(context))].filter(([id]) => ids?.has(id) ?? true));
  const groups = [...groupBy(clusters.values(), (cluster) => cluster)]
    .sort(([a], [b]) => a - b)
    .map(([key, { length }]): GroupCount => ({ key, count: length }));
  if (total > clusters.size) groups.push({ key: null, count: total - clusters.size });
  return groups;
}
