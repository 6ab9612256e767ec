import { groupBy } from "../common/collections.js";
import { rowAt, type SparseRows } from "../common/sparse-rows.js";
import { counted, fold, grouped } from "../common/text.js";
import { computeLinkStrength } from "./cluster-link-strength.js";
import type { Edges } from "./network.js";

export const ROLES = ["foundation", "review", "core", "bridge", "recent"] as const;
export type Role = (typeof ROLES)[number];

export type Readable = {
  title: string;
  cluster: number;
  year: number | null;
  /** In the whole literature. */
  citations: number;
  isReview: boolean;
  isRetracted: boolean;
};

/** A clustered coupling network, and which of its papers each one cites. */
export type ReadingOrderInput = { papers: readonly Readable[]; edges: Edges; cites: SparseRows };

export type ReadingChoice = { paper: number; role: Role; why: string };

type Standing = Readable & {
  paper: number;
  /** Citations from its own cluster. */
  citedBy: number;
  /** Papers of its own cluster that it cites. */
  cites: number;
  inner: Bond;
  outer: Bond;
};
type Bond = { count: number; strength: number };

/** What a paper is measured against in its cluster. */
type Setting = { newest: number; medianStrength: number };

type Rule = {
  fits(paper: Standing, setting: Setting): boolean;
  merit(paper: Standing): number;
  why(paper: Standing, among: string): string;
};

const RECENT_YEARS = 2;

const sharing = ({ inner }: Standing, among: string): string =>
  `shares references with ${grouped(inner.count)} ${among}`;

const RULES: Record<Role, Rule> = {
  foundation: {
    fits: ({ citedBy }) => citedBy > 1,
    merit: ({ citedBy }) => citedBy,
    why: ({ citedBy }, among) => `cited by ${grouped(citedBy)} ${among}`,
  },
  review: {
    // A review at the fringe of a cluster reviews something else.
    fits: ({ isReview, inner }, { medianStrength }) => isReview && inner.strength >= medianStrength,
    merit: ({ cites, citedBy, inner }) => (1 + cites + citedBy) * inner.strength,
    why: (paper, among) =>
      `a review that ${sharing(paper, among)}${paper.cites > 0 ? `, and cites ${grouped(paper.cites)}` : ""}`,
  },
  core: { fits: () => true, merit: ({ inner }) => inner.strength, why: sharing },
  bridge: {
    fits: ({ inner, outer }) => inner.count > 0 && outer.count > 0,
    merit: ({ inner, outer }) => Math.min(inner.strength, outer.strength),
    why: (paper, among) => `${sharing(paper, among)} and ${grouped(paper.outer.count)} outside it`,
  },
  recent: {
    fits: ({ year }, { newest }) => year !== null && year > newest - RECENT_YEARS,
    merit: ({ inner }) => inner.strength,
    why: (paper, among) => `from ${paper.year}; ${sharing(paper, among)}`,
  },
};

/** The roles that a cluster fills, turn after turn. */
const ROTATION: readonly Role[] = ["foundation", "review", "core", "recent", "foundation", "bridge"];

function standingsOf({ papers, edges, cites }: ReadingOrderInput): Standing[] {
  const { inner, outer } = computeLinkStrength(
    edges,
    Int32Array.from(papers, ({ cluster }) => cluster),
  );
  // Spreading each paper here would make these objects several times slower to read.
  const standings = papers.map(({ title, cluster, year, citations, isReview, isRetracted }, paper) => ({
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
  for (const citing of standings) {
    for (const cited of rowAt(cites, citing.paper)) {
      if (standings[cited].cluster !== citing.cluster) continue;
      standings[cited].citedBy++;
      citing.cites++;
    }
  }
  return standings;
}

/** A cluster's papers, each under the role that took it first. Further editions of a title wait until the end. */
function picksOf(members: readonly Standing[], count: number): ReadingChoice[] {
  const setting: Setting = {
    newest: members.reduce((latest, { year }) => Math.max(latest, year ?? 0), 0),
    medianStrength: Float64Array.from(members, ({ inner }) => inner.strength).sort()[members.length >> 1],
  };
  const among = `of the ${counted(members.length, "paper")} in cluster ${members[0].cluster}`;
  const queueFor = ({ fits, merit }: Rule): Standing[] =>
    members
      .filter((paper) => !paper.isRetracted && fits(paper, setting))
      .sort((a, b) => merit(a) - merit(b) || a.citations - b.citations || b.paper - a.paper);
  const queues = Object.fromEntries(ROLES.map((role) => [role, queueFor(RULES[role])]));
  const [picks, editions]: ReadingChoice[][] = [[], []];
  const taken = new Set<Standing>();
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

/** Each paper after those of the list that it cites. Where papers cite each other, the later pick comes first. */
function citedFirst(picks: readonly ReadingChoice[], cites: SparseRows): ReadingChoice[] {
  const turnOf = new Map(picks.map(({ paper }, turn) => [paper, turn]));
  const citedTurns = (turn: number): number[] =>
    [...rowAt(cites, picks[turn].paper)].flatMap((cited) => turnOf.get(cited) ?? []).sort((a, b) => b - a);
  const ordered: ReadingChoice[] = [];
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
export function readingOrder(shelf: ReadingOrderInput, limit: number, onlyCluster?: number): ReadingChoice[] {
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
