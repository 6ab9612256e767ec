// Weighs each citation by the search paths through it (Hummon and Doreian 1989, doi:10.1016/0378-8733(89)90017-8;
// Batagelj 2003, arXiv:cs/0309023). The counts grow exponentially, so they are big integers.

import { rowAt, rowCount, rowLength, type SparseRows, sequence } from "../common/sparse-rows.js";
import type { OwnOptions } from "./analysis.js";
import type { CitationGraph } from "./citation-graph.js";

export type Arc = { cited: number; citing: number; weight: bigint };
/** Orders two nodes when their paths weigh the same. */
type CompareNodes = (a: number, b: number) => number;
/** For each node, the weight of the heaviest path from it to an end, and the next node on that path, or −1. */
type HeaviestPaths = { sums: bigint[]; next: Int32Array };

/** Counts the paths from each node along `arcs`. They end where no arc leads on or, if `endAnywhere`, at any node. */
function countPaths(arcs: SparseRows, order: Int32Array, endAnywhere: boolean): bigint[] {
  const counts = new Array<bigint>(order.length).fill(0n);
  for (const node of order) {
    let count = endAnywhere || rowLength(arcs, node) === 0 ? 1n : 0n;
    for (const other of rowAt(arcs, node)) count += counts[other];
    counts[node] = count;
  }
  return counts;
}

export class SearchPaths {
  private readonly oldestFirst: Int32Array;
  private readonly newestFirst: Int32Array;
  private readonly reaching: bigint[];
  private readonly leaving: bigint[];
  private readonly toSink: HeaviestPaths;

  constructor(
    private readonly graph: CitationGraph,
    weight: NonNullable<OwnOptions["weight"]>,
    private readonly compareNodes: CompareNodes,
  ) {
    this.oldestFirst = sequence(rowCount(graph.cited));
    this.newestFirst = this.oldestFirst.toReversed();
    this.reaching = countPaths(graph.cited, this.oldestFirst, weight !== "spc");
    this.leaving = countPaths(graph.citing, this.newestFirst, weight === "spnp");
    this.toSink = this.findHeaviestPaths(graph.citing, this.newestFirst, (node, other) => this.weigh(node, other));
  }

  weigh(cited: number, citing: number): bigint {
    return this.reaching[cited] * this.leaving[citing];
  }

  /** The number of paths from a source to a sink. */
  countAll(): bigint {
    const counts = countPaths(this.graph.citing, this.newestFirst, false);
    return this.listSources().reduce((sum, source) => sum + counts[source], 0n);
  }

  listHeaviestArcs(count: number): Arc[] {
    const compare = (a: Arc, b: Arc): number =>
      Number(b.weight - a.weight) || this.compareNodes(a.cited, b.cited) || this.compareNodes(a.citing, b.citing);
    let arcs: Arc[] = [];
    let lightest = 0n;
    for (const citing of this.oldestFirst) {
      for (const cited of rowAt(this.graph.cited, citing)) {
        const weight = this.weigh(cited, citing);
        if (weight >= lightest) arcs.push({ cited, citing, weight });
      }
      if (arcs.length < 2 * count) continue;
      arcs = arcs.sort(compare).slice(0, count);
      lightest = arcs[count - 1].weight;
    }
    return arcs.sort(compare).slice(0, count);
  }

  /** The arcs of the path from a source to a sink with the largest sum of weights. */
  findMainPath(): Arc[] {
    const { sums } = this.toSink;
    const [source] = this.listSources().sort((a, b) => Number(sums[b] - sums[a]) || this.compareNodes(a, b));
    return source === undefined ? [] : this.listArcs(followPath(this.toSink, source));
  }

  /** Extends each arc to a source and a sink by the largest sum (Liu and Lu 2012, doi:10.1002/asi.21692). */
  findKeyRoutes(keyArcs: readonly Arc[]): Arc[] {
    const toSource = this.findHeaviestPaths(this.graph.cited, this.oldestFirst, (node, other) =>
      this.weigh(other, node),
    );
    return keyArcs.flatMap(({ cited, citing }) =>
      this.listArcs([...followPath(toSource, cited).reverse(), ...followPath(this.toSink, citing)]),
    );
  }

  private listSources(): number[] {
    const { cited, citing } = this.graph;
    return Array.from(this.oldestFirst).filter((node) => rowLength(cited, node) === 0 && rowLength(citing, node) > 0);
  }

  private listArcs(path: readonly number[]): Arc[] {
    return path.slice(1).map((citing, at) => ({ cited: path[at], citing, weight: this.weigh(path[at], citing) }));
  }

  private findHeaviestPaths(
    arcs: SparseRows,
    order: Int32Array,
    weigh: (node: number, other: number) => bigint,
  ): HeaviestPaths {
    const sums = new Array<bigint>(order.length).fill(0n);
    const next = new Int32Array(order.length).fill(-1);
    for (const node of order) {
      for (const other of rowAt(arcs, node)) {
        const sum = weigh(node, other) + sums[other];
        if (sum < sums[node] || (sum === sums[node] && this.compareNodes(other, next[node]) > 0)) continue;
        sums[node] = sum;
        next[node] = other;
      }
    }
    return { sums, next };
  }
}

function followPath({ next }: HeaviestPaths, from: number): number[] {
  const nodes: number[] = [];
  for (let node = from; node >= 0; node = next[node]) nodes.push(node);
  return nodes;
}
