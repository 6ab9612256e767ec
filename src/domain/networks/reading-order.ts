/**
 * Chooses the papers that `read order` suggests, from the clusters of the coupling network. Each paper is chosen for a
 * role in its cluster, such as the most cited paper or a recent one.
 */

import { groupBy } from "../common/collections.js";
import { rowAt, type SparseRows } from "../common/sparse-rows.js";
import { fold, formatCount, formatNumber } from "../common/text.js";
import { computeLinkStrength } from "./cluster-link-strength.js";
import type { Edges } from "./network.js";

export const ROLES = ["foundation", "review", "core", "bridge", "recent"] as const;
export type Role = (typeof ROLES)[number];

export type ReadingPaper = {
  title: string;
  cluster: number;
  year: number | null;
  /** The source's citation count, which includes citations from outside the library. */
  citations: number;
  isReview: boolean;
  isRetracted: boolean;
};

/** The papers and edges of a clustered coupling network, and which of these papers each one cites. */
export type ReadingOrderInput = { papers: readonly ReadingPaper[]; edges: Edges; cites: SparseRows };

export type ReadingChoice = { paper: number; role: Role; why: string };

/** A paper with its citations and coupling links, counted relative to its cluster. */
type MeasuredPaper = ReadingPaper & {
  paper: number;
  /** How many papers of its own cluster cite it. */
  citedBy: number;
  /** How many papers of its own cluster it cites. */
  cites: number;
  inner: LinkStrength;
  outer: LinkStrength;
};
type LinkStrength = { count: number; strength: number };

/** The cluster's latest year and median link strength, which some roles compare a paper with. */
type ClusterStats = { newest: number; medianStrength: number };

/** Which papers qualify for a role, how they are ranked, and the explanation that the user sees. */
type RoleRule = {
  fits(paper: MeasuredPaper, stats: ClusterStats): boolean;
  score(paper: MeasuredPaper): number;
  why(paper: MeasuredPaper, among: string): string;
};

const RECENT_YEARS = 2;

const describeSharedReferences = ({ inner }: MeasuredPaper, among: string): string =>
  `shares references with ${formatNumber(inner.count)} ${among}`;

const RULES: Record<Role, RoleRule> = {
  foundation: {
    fits: ({ citedBy }) => citedBy > 1,
    score: ({ citedBy }) => citedBy,
    why: ({ citedBy }, among) => `cited by ${formatNumber(citedBy)} ${among}`,
  },
  review: {
    // A review that is weakly linked to its cluster is probably about another topic.
    fits: ({ isReview, inner }, { medianStrength }) => isReview && inner.strength >= medianStrength,
    score: ({ cites, citedBy, inner }) => (1 + cites + citedBy) * inner.strength,
    why: (paper, among) =>
      `a review that ${describeSharedReferences(paper, among)}${paper.cites > 0 ? `, and cites ${formatNumber(paper.cites)}` : ""}`,
  },
  core: { fits: () => true, score: ({ inner }) => inner.strength, why: describeSharedReferences },
  bridge: {
    fits: ({ inner, outer }) => inner.count > 0 && outer.count > 0,
    score: ({ inner, outer }) => Math.min(inner.strength, outer.strength),
    why: (paper, among) =>
      `${describeSharedReferences(paper, among)} and ${formatNumber(paper.outer.count)} outside it`,
  },
  recent: {
    fits: ({ year }, { newest }) => year !== null && year > newest - RECENT_YEARS,
    score: ({ inner }) => inner.strength,
    why: (paper, among) => `from ${paper.year}; ${describeSharedReferences(paper, among)}`,
  },
};

/** The order in which a cluster's roles are filled. It repeats until enough papers are chosen. */
const ROTATION: readonly Role[] = ["foundation", "review", "core", "recent", "foundation", "bridge"];

function measurePapers({ papers, edges, cites }: ReadingOrderInput): MeasuredPaper[] {
  const { inner, outer } = computeLinkStrength(
    edges,
    Int32Array.from(papers, ({ cluster }) => cluster),
  );
  // The fields are copied one by one because objects made with spread syntax are several times slower to read.
  const measured = papers.map(({ title, cluster, year, citations, isReview, isRetracted }, paper) => ({
    title,
    cluster,
    year,
    citations,
    isReview,
    isRetracted,
    paper,
    citedBy: 0,
    cites: 0,
    inner: { count: inner.count[paper], strength: inner.strength[paper] },
    outer: { count: outer.count[paper], strength: outer.strength[paper] },
  }));
  for (const citing of measured) {
    for (const cited of rowAt(cites, citing.paper)) {
      if (measured[cited].cluster !== citing.cluster) continue;
      measured[cited].citedBy++;
      citing.cites++;
    }
  }
  return measured;
}

/**
 * Chooses papers from one cluster, each for the first role that selects it. A paper with the same title as an earlier
 * choice goes to the end.
 */
function pickFromCluster(members: readonly MeasuredPaper[], count: number): ReadingChoice[] {
  const stats: ClusterStats = {
    newest: members.reduce((latest, { year }) => Math.max(latest, year ?? 0), 0),
    medianStrength: Float64Array.from(members, ({ inner }) => inner.strength).sort()[members.length >> 1],
  };
  const among = `of the ${formatCount(members.length, "paper")} in cluster ${members[0].cluster}`;
  const rankForRole = ({ fits, score }: RoleRule): MeasuredPaper[] =>
    members
      .filter((paper) => !paper.isRetracted && fits(paper, stats))
      .sort((a, b) => score(a) - score(b) || a.citations - b.citations || b.paper - a.paper);
  const queues = Object.fromEntries(ROLES.map((role) => [role, rankForRole(RULES[role])]));
  const [picks, editions]: ReadingChoice[][] = [[], []];
  const taken = new Set<MeasuredPaper>();
  const titles = new Set<string>();
  for (let turn = 0; picks.length < count && queues.core.length > 0; turn++) {
    const role = ROTATION[turn % ROTATION.length];
    let best = queues[role].pop();
    while (best && taken.has(best)) best = queues[role].pop();
    if (!best) continue;
    const title = fold(best.title);
    (titles.has(title) ? editions : picks).push({ paper: best.paper, role, why: RULES[role].why(best, among) });
    taken.add(best);
    titles.add(title);
  }
  return [...picks, ...editions];
}

/**
 * Reorders the chosen papers so that each comes after the chosen papers that it cites. If two papers cite each other,
 * the one chosen later comes first.
 */
function putCitedFirst(picks: readonly ReadingChoice[], cites: SparseRows): ReadingChoice[] {
  const turnByPaper = new Map(picks.map(({ paper }, turn) => [paper, turn]));
  const citedTurns = (turn: number): number[] =>
    [...rowAt(cites, picks[turn].paper)].flatMap((cited) => turnByPaper.get(cited) ?? []).sort((a, b) => b - a);
  const ordered: ReadingChoice[] = [];
  const isVisited = new Uint8Array(picks.length);
  const path = [{ turn: -1, pending: picks.map((_, turn) => turn).reverse() }];
  while (path.length > 0) {
    const { turn, pending } = path[path.length - 1];
    const next = pending.pop();
    if (next === undefined) {
      path.pop();
      if (turn >= 0) ordered.push(picks[turn]);
    } else if (!isVisited[next]) {
      isVisited[next] = 1;
      path.push({ turn: next, pending: citedTurns(next) });
    }
  }
  return ordered;
}

/**
 * Chooses up to `limit` papers to read. Clusters take turns in proportion to their size (the Sainte-Laguë method).
 * Retracted papers are never chosen.
 */
export function computeReadingOrder(input: ReadingOrderInput, limit: number, onlyCluster?: number): ReadingChoice[] {
  const clusters = groupBy(measurePapers(input), ({ cluster }) => cluster);
  const picks = [...clusters]
    .filter(([cluster]) => cluster === (onlyCluster ?? cluster))
    .flatMap(([cluster, members]) =>
      pickFromCluster(members, limit).map((pick, turn) => ({
        pick,
        cluster,
        priority: (2 * turn + 1) / members.length,
      })),
    )
    .sort((a, b) => a.priority - b.priority || a.cluster - b.cluster)
    .slice(0, limit)
    .map(({ pick }) => pick);
  return putCitedFirst(picks, input.cites);
}
