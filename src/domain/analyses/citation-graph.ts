// Turns the citations among papers into a graph without cycles, as main path analysis needs.

import {
  computeRowStarts,
  dedupeRows,
  groupIndexes,
  renumberRows,
  rowCount,
  type SparseRows,
  selectRows,
  transpose,
} from "../common/sparse-rows.js";

/** A node is a paper, or several papers that cite each other. A node cites only nodes with lower numbers. */
export type CitationGraph = { papers: SparseRows; cited: SparseRows; citing: SparseRows };

/**
 * Numbers the strongly connected components by Tarjan's algorithm (1972, doi:10.1137/0201010), which finishes a
 * component after all that it cites. It keeps its own stack, because a chain of citations can exhaust the call stack.
 */
function findComponents(cited: SparseRows): { components: Int32Array; count: number } {
  const components = new Int32Array(rowCount(cited)).fill(-1);
  const [order, lowest] = [new Int32Array(components.length), new Int32Array(components.length)];
  const nextArc = cited.start.slice();
  const unfinished: number[] = [];
  let [visited, count] = [0, 0];
  for (let root = 0; root < components.length; root++) {
    const path = order[root] === 0 ? [root] : [];
    while (path.length > 0) {
      const paper = path[path.length - 1];
      if (order[paper] === 0) {
        order[paper] = lowest[paper] = ++visited;
        unfinished.push(paper);
      }
      if (nextArc[paper] < cited.start[paper + 1]) {
        const other = cited.items[nextArc[paper]];
        // An unvisited paper is explored first, and the same arc is then taken again.
        if (order[other] === 0) path.push(other);
        else {
          if (components[other] < 0) lowest[paper] = Math.min(lowest[paper], lowest[other]);
          nextArc[paper]++;
        }
        continue;
      }
      path.pop();
      if (lowest[paper] < order[paper]) continue;
      for (const member of unfinished.splice(unfinished.lastIndexOf(paper))) components[member] = count;
      count++;
    }
  }
  return { components, count };
}

export function shrinkCycles(citedPapers: SparseRows): CitationGraph {
  const { components, count } = findComponents(citedPapers);
  const papers = groupIndexes(components, count);
  const { start, items } = renumberRows(selectRows(citedPapers, papers.items), components);
  const lengths = new Int32Array(count);
  let kept = 0;
  for (let node = 0; node < count; node++) {
    for (let at = start[papers.start[node]]; at < start[papers.start[node + 1]]; at++) {
      if (items[at] === node) continue;
      items[kept++] = items[at];
      lengths[node]++;
    }
  }
  const cited = dedupeRows({ start: computeRowStarts(lengths), items: items.subarray(0, kept) }, count);
  return { papers, cited, citing: transpose(cited, count) };
}
