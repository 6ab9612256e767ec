import type { Edges } from "./network.js";

/** For each node, the number of its links and the sum of the square roots of their weights. */
export type ClusterLinkStrength = { count: Int32Array; strength: Float64Array };

/**
 * Measures each node's links inside its own cluster (`inner`) and to other clusters (`outer`). Taking square roots lets
 * many light links outweigh one heavy link, such as the link between two editions of a chapter.
 */
export function computeLinkStrength(
  { source, target, weight }: Edges,
  clusters: Int32Array,
): { inner: ClusterLinkStrength; outer: ClusterLinkStrength } {
  const createEmpty = (): ClusterLinkStrength => ({
    count: new Int32Array(clusters.length),
    strength: new Float64Array(clusters.length),
  });
  const [inner, outer] = [createEmpty(), createEmpty()];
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
