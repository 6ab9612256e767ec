import { groupBy } from "../../common/collections.js";
import type { Network } from "../network.js";
import { clamp } from "./geometry.js";
import { createCosineScore, findBestNeighbours } from "./links.js";

/** Roughly how many links a map can show before they hide the nodes. */
const LINKS_ON_MAP = 1800;

/**
 * Chooses the links that a map draws, as indexes into `edges`. It takes each node's few closest neighbours, which show
 * the structure of a cluster; the heaviest links overall; and each cluster's heaviest links to other clusters, without
 * which it would look unrelated to them.
 */
export function selectLinksToDraw({ nodes, edges }: Network): number[] {
  const { source, target, weight } = edges;
  const perNode = clamp(Math.round(LINKS_ON_MAP / nodes.length), 2, 4);
  const cosine = createCosineScore(edges, nodes.length);
  const isInside = (one: number, other: number): boolean => nodes[one].community === nodes[other].community;
  // A cosine is at most 1, so adding 1 ranks every link inside the cluster above every link that leaves it.
  const closest = findBestNeighbours(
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
