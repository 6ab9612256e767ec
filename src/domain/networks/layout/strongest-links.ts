import { groupBy } from "../../common/collections.js";
import type { Network } from "../network.js";
import { clamped } from "./geometry.js";
import { bestNeighbours, cosineScore } from "./links.js";

/** About how many links a map can hold before they hide it. */
const LINKS_ON_MAP = 1800;

/**
 * The links worth drawing, by position: each node's closest few, which show the grain of a cluster; the heaviest of
 * all; and each cluster's heaviest to the others, without which it would seem unrelated.
 */
export function strongestLinks({ nodes, edges }: Network): number[] {
  const { source, target, weight } = edges;
  const perNode = clamped(Math.round(LINKS_ON_MAP / nodes.length), 2, 4);
  const cosine = cosineScore(edges, nodes.length);
  const isInside = (one: number, other: number): boolean => nodes[one].community === nodes[other].community;
  // A cosine is at most 1, so a link to another cluster is taken only for want of one inside.
  const closest = bestNeighbours(
    edges,
    nodes.length,
    perNode,
    (one, other, strength) => cosine(one, other, strength) + Number(isInside(one, other)),
  );
  const isCloseTo = (one: number, other: number): boolean => closest[one].some(({ node }) => node === other);
  const prominence = (link: number): number => nodes[source[link]].strength * nodes[target[link]].strength;
  const ranked = [...weight.keys()].sort((a, b) => weight[b] - weight[a] || prominence(b) - prominence(a));
  const crossing = ranked.filter((link) => !isInside(source[link], target[link]));
  const quota = Math.max(100, nodes.length / 6);
  const outward = [source, target].flatMap((end) => [
    ...groupBy(crossing, (link) => nodes[end[link]].community).values(),
  ]);
  const share = Math.max(quota / outward.length, 1);
  const heavy = new Set([...ranked.slice(0, quota), ...outward.flatMap((links) => links.slice(0, share))]);
  return ranked.filter(
    (link) => heavy.has(link) || isCloseTo(source[link], target[link]) || isCloseTo(target[link], source[link]),
  );
}
