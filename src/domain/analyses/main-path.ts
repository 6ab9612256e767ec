// The global main path (Hummon and Doreian 1989, doi:10.1016/0378-8733(89)90017-8) and the key routes (Liu and Lu 2012,
// doi:10.1002/asi.21692) of the citations among the papers.

import { distinct, distinctBy } from "../common/collections.js";
import { rowAt, rowCount, rowLength } from "../common/sparse-rows.js";
import { compareText, formatCount } from "../common/text.js";
import type { Analysis } from "./analysis.js";
import { shrinkCycles } from "./citation-graph.js";
import { NO_LOCAL_CITATIONS } from "./citations.js";
import { getPublicId, type LabelledWork, labelPaper, separateLabels } from "./labels.js";
import { type Arc, SearchPaths } from "./search-paths.js";

/** A weight past 2⁵³ is written as text, because JSON readers would round it. */
type Weight = number | string;

/** `cites` are the rows that this one cites on the path or routes, and `weights` the weights of those arcs. */
export type PathRow = LabelledWork & {
  cites: string[];
  weights: Weight[];
  on_main_path: boolean;
  in_cycle_with: string[];
};

type PathSummary = Record<"arcs" | "cycles" | "largest_cycle", number> &
  Record<"heaviest_arc" | "path_weight" | "paths", Weight> & {
    path: string[];
    key_route_nodes: string[];
    top: { cited: string; citing: string; weight: Weight }[];
  };

const DEFAULT_KEY_ROUTES = 10;
const WEIGHT_NAMES = {
  spc: "search path count (SPC)",
  splc: "search path link count (SPLC)",
  spnp: "search path node pairs (SPNP)",
};

const toWeight = (weight: bigint): Weight => (weight <= Number.MAX_SAFE_INTEGER ? Number(weight) : String(weight));
const listNodes = (arcs: readonly Arc[]): number[] => distinct(arcs.flatMap(({ cited, citing }) => [cited, citing]));

export const mainPath: Analysis<PathRow, PathSummary> = {
  ownFlags: ["weight", "key_routes"],
  limit: "all",
  variants: { global: {}, "key-routes": { key_routes: DEFAULT_KEY_ROUTES } },

  describe: ({ weight = "spc", key_routes }) => ({
    title: key_routes ? "Key routes" : "Main path",
    method: `Each citation among the papers is weighted by its ${WEIGHT_NAMES[weight]} (Batagelj 2003). ${
      key_routes
        ? "The heaviest are extended to a first and a last paper by the largest sum (Liu and Lu 2012)."
        : "The main path is the chain of citations with the largest sum (Hummon and Doreian 1989)."
    }`,
    needs: ["references", "firstAuthors"],
    requires: ["references"],
    columns: [
      ["label", "Paper"],
      ["title", "Title", "text"],
      ["weights", "Weight of citation"],
    ],
  }),

  run(data, { weight = "spc", key_routes }) {
    const graph = shrinkCycles(data.references.citedPapers);
    const publicIds = data.papers.map(getPublicId);
    const comparePapers = (a: number, b: number): number => compareText(publicIds[a], publicIds[b]);
    const nodes = Array.from({ length: rowCount(graph.papers) }, (_, node) => node);
    const cycles = nodes.filter((node) => rowLength(graph.papers, node) > 1);
    for (const node of cycles) rowAt(graph.papers, node).sort(comparePapers);
    const getPaper = (node: number): number => graph.papers.items[graph.papers.start[node]];
    const getId = (node: number): string => data.papers[getPaper(node)].id;
    const paths = new SearchPaths(graph, weight, (a, b) => comparePapers(getPaper(a), getPaper(b)));

    const main = paths.findMainPath();
    const heaviest = paths.listHeaviestArcs(key_routes ?? DEFAULT_KEY_ROUTES);
    const routes = distinctBy(paths.findKeyRoutes(heaviest), ({ cited, citing }) => `${cited} ${citing}`);
    const onMain = listNodes(main);
    const onRoutes = sortByCitations(routes, (node) => data.papers[getPaper(node)].year ?? 0);
    const rows = (key_routes ? onRoutes : onMain).map((node): PathRow => {
      const own = (key_routes ? routes : main).filter(({ citing }) => citing === node);
      return {
        ...labelPaper(data, getPaper(node)),
        cites: own.map(({ cited }) => getId(cited)),
        weights: own.map((arc) => toWeight(arc.weight)),
        on_main_path: onMain.includes(node),
        in_cycle_with: Array.from(rowAt(graph.papers, node).subarray(1), (paper) => data.papers[paper].id),
      };
    });
    const summary = {
      arcs: graph.cited.items.length,
      heaviest_arc: toWeight(heaviest[0]?.weight ?? 0n),
      path_weight: toWeight(main.reduce((sum, arc) => sum + arc.weight, 0n)),
      paths: toWeight(paths.countAll()),
      cycles: cycles.length,
      largest_cycle: cycles.reduce((most, node) => Math.max(most, rowLength(graph.papers, node)), 0),
      path: onMain.map(getId),
      key_route_nodes: onRoutes.map(getId),
      top: heaviest.map((arc) => ({
        cited: getId(arc.cited),
        citing: getId(arc.citing),
        weight: toWeight(arc.weight),
      })),
    };
    return {
      parameters: { weight, key_routes },
      summary,
      rows: separateLabels(rows),
      notes:
        cycles.length > 0
          ? [
              `Papers that cite each other count as one: ${formatCount(cycles.length, "group")}, the largest of ${summary.largest_cycle}.`,
            ]
          : [],
      reason: rows.length === 0 ? NO_LOCAL_CITATIONS : undefined,
    };
  },

  listFacts: ({ arcs, heaviest_arc, path_weight }) => [
    ["Citations among the papers", arcs],
    ["Heaviest citation", heaviest_arc],
    ["Weight of the main path", path_weight],
  ],
};

/** Orders the nodes of some arcs by year, except that none comes before a node that it cites. */
function sortByCitations(arcs: readonly Arc[], getYear: (node: number) => number): number[] {
  const years = new Map(listNodes(arcs).map((node) => [node, getYear(node)]));
  for (const { cited, citing } of arcs.toSorted((a, b) => a.citing - b.citing))
    years.set(citing, Math.max(years.get(citing) ?? 0, years.get(cited) ?? 0));
  return [...years].sort((a, b) => a[1] - b[1] || a[0] - b[0]).map(([node]) => node);
}
