import { groupBy } from "../domain/collections.js";
import type { Edges } from "../domain/network.js";
import { counted } from "../domain/text.js";
import { type Lists, listAt } from "./lists.js";

export const ROLES = ["foundation", "review", "core", "bridge", "recent"] as const;
export type Role = (typeof ROLES)[number];

export type Readable = { cluster: number; year: number | null; isReview: boolean; isRetracted: boolean };

/** A clustered coupling network, and which of its papers each one cites. */
export type Shelf = { papers: readonly Readable[]; edges: Edges; cites: Lists };

export type Reading = { paper: number; role: Role; why: string };

type Standing = Readable & {
  paper: number;
  /** Citations from its own cluster. */
  citedBy: number;
  /** Papers of its own cluster that it cites. */
  cites: number;
  inner: Links;
  outer: Links;
};
/** `closeness` sums weight / √(strength × strength), so that a long reference list alone makes no paper central. */
type Links = { count: number; closeness: number };

type Rule = { merit(paper: Standing, newest: number): number; why(paper: Standing, size: number): string };

const RECENT_YEARS = 2;

/** A paper can fill a role if its merit is above zero. */
const RULES: Record<Role, Rule> = {
  foundation: {
    merit: ({ citedBy }) => (citedBy > 1 ? citedBy : 0),
    why: ({ citedBy, cluster }, size) => `cited by ${counted(citedBy, "paper")} of ${size} in cluster ${cluster}`,
  },
  review: {
    merit: ({ isReview, cites, citedBy, inner }) => (isReview ? cites + citedBy + inner.closeness : 0),
    why: ({ cites, inner, cluster }) =>
      `a review that cites ${counted(cites, "paper")} of cluster ${cluster} and shares references with ${inner.count}`,
  },
  core: {
    merit: ({ inner }) => inner.closeness + Number.MIN_VALUE,
    why: ({ inner, cluster }) => `shares references with ${counted(inner.count, "paper")} of cluster ${cluster}`,
  },
  bridge: {
    merit: ({ inner, outer }) => Math.min(inner.closeness, outer.closeness),
    why: ({ inner, outer, cluster }) =>
      `shares references with ${counted(inner.count, "paper")} of cluster ${cluster} and ${outer.count} of others`,
  },
  recent: {
    merit: ({ year, inner }, newest) => (year !== null && year > newest - RECENT_YEARS ? inner.closeness : 0),
    why: ({ year, inner, cluster }) =>
      `from ${year}; shares references with ${counted(inner.count, "paper")} of cluster ${cluster}`,
  },
};

/** The roles that a cluster fills, turn after turn. */
const ROTATION: readonly Role[] = ["foundation", "review", "core", "recent", "foundation", "bridge"];

function standingsOf({ papers, edges, cites }: Shelf): Standing[] {
  const none = (): Links => ({ count: 0, closeness: 0 });
  const standings = papers.map((each, paper) => ({
    ...each,
    paper,
    citedBy: 0,
    cites: 0,
    inner: none(),
    outer: none(),
  }));
  const strengths = new Float64Array(papers.length);
  edges.weight.forEach((weight, edge) => {
    strengths[edges.source[edge]] += weight;
    strengths[edges.target[edge]] += weight;
  });
  edges.weight.forEach((weight, edge) => {
    const [a, b] = [standings[edges.source[edge]], standings[edges.target[edge]]];
    const closeness = weight / Math.sqrt(strengths[a.paper] * strengths[b.paper]);
    for (const links of a.cluster === b.cluster ? [a.inner, b.inner] : [a.outer, b.outer]) {
      links.count++;
      links.closeness += closeness;
    }
  });
  for (const citing of standings) {
    for (const cited of listAt(cites, citing.paper)) {
      if (standings[cited].cluster !== citing.cluster) continue;
      standings[cited].citedBy++;
      citing.cites++;
    }
  }
  return standings;
}

/** All of a cluster's papers, each under the role that took it first. */
function picksOf(members: readonly Standing[], count: number): Reading[] {
  const newest = members.reduce((latest, { year }) => Math.max(latest, year ?? 0), 0);
  const waiting = new Map(
    ROLES.map((role) => {
      const merit = (paper: Standing): number => (paper.isRetracted ? 0 : RULES[role].merit(paper, newest));
      const able = members.filter((paper) => merit(paper) > 0);
      return [role, able.sort((a, b) => merit(a) - merit(b) || b.paper - a.paper)];
    }),
  );
  const picks = new Map<number, Reading>();
  for (let turn = 0; picks.size < count && waiting.get("core")?.length; turn++) {
    const role = ROTATION[turn % ROTATION.length];
    const able = waiting.get(role) ?? [];
    let best = able.pop();
    while (best && picks.has(best.paper)) best = able.pop();
    if (best) picks.set(best.paper, { paper: best.paper, role, why: RULES[role].why(best, members.length) });
  }
  return [...picks.values()];
}

/** Each paper after those of the list that it cites. Where papers cite each other, the later pick comes first. */
function citedFirst(picks: readonly Reading[], cites: Lists): Reading[] {
  const turnOf = new Map(picks.map(({ paper }, turn) => [paper, turn]));
  const citedTurns = (turn: number): number[] =>
    [...listAt(cites, picks[turn].paper)].flatMap((cited) => turnOf.get(cited) ?? []).sort((a, b) => b - a);
  const ordered: Reading[] = [];
  const isMet = new Uint8Array(picks.length);
  const path = [{ turn: -1, unread: picks.map((_, turn) => turn).reverse() }];
  while (path.length > 0) {
    const { turn, unread } = path[path.length - 1];
    const next = unread.pop();
    if (next === undefined) {
      path.pop();
      if (turn >= 0) ordered.push(picks[turn]);
    } else if (!isMet[next]) {
      isMet[next] = 1;
      path.push({ turn: next, unread: citedTurns(next) });
    }
  }
  return ordered;
}

/** Clusters take turns in proportion to their size, by Sainte-Laguë's rule. Retracted papers are never chosen. */
export function readingOrder(shelf: Shelf, limit: number, onlyCluster?: number): Reading[] {
  const clusters = groupBy(standingsOf(shelf), ({ cluster }) => cluster);
  const picks = [...clusters]
    .filter(([cluster]) => cluster === (onlyCluster ?? cluster))
    .flatMap(([cluster, members]) =>
      picksOf(members, limit).map((pick, turn) => ({ pick, cluster, due: (2 * turn + 1) / members.length })),
    )
    .sort((a, b) => a.due - b.due || a.cluster - b.cluster)
    .slice(0, limit)
    .map(({ pick }) => pick);
  return citedFirst(picks, shelf.cites);
}
