import type { Edges } from "./network.js";

/** For each node: how many links it has, and the sum of their weights' square roots. */
export type ClusterLinkStrength = { count: Int32Array; strength: Float64Array };

/**
 * How each node is tied to its own cluster and to the others. The square root lets many links outweigh one heavy
 * link, such as that between two editions of a chapter.
 */
export function computeLinkStrength(
  { source, target, weight }: Edges,
  clusters: Int32Array,
): { inner: ClusterLinkStrength; outer: ClusterLinkStrength } {
  const none = (): ClusterLinkStrength => ({
    count: new Int32Array(clusters.length),
    strength: new Float64Array(clusters.length),
  });
  const [inner, outer] = [none(), none()];
  for (let edge = 0; edge < source.length; edge++) {
    const { count, strength } = clusters[source[edge]] === clusters[target[edge]] ? inner : outer;
    const root = Math.sqrt(weight[edge]);
    count[source[edge]]++;
    count[target[edge]]++;
    strength[source[edge]] += root;
    strength[target[edge]] += root;
  }
  return { inner, outer };
}
