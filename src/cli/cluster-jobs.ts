/*
 * What the main thread and the cluster workers send each other. Large arrays travel in shared memory. Transferring them
 * would save a copy, but once a thread has transferred a buffer, V8 discards and slows its code for all typed arrays.
 */
import type { SparseRows } from "../domain/common/sparse-rows.js";
import type { ClusteredGraph, ClusterTask } from "../domain/networks/clustered-graph.js";

/** `claimed[0]` becomes 1 when a worker starts the job. */
export type Job = { number: number; task: ClusterTask; claimed: Int32Array };

function share<Numbers extends Int32Array | Float64Array>(numbers: Numbers): Numbers {
  const Type = numbers.constructor as new (buffer: SharedArrayBuffer) => Numbers;
  const shared = new Type(new SharedArrayBuffer(numbers.byteLength));
  shared.set(numbers);
  return shared;
}

/** Coupling and co-citation have the same rows, which are copied once. */
const sharedRows = new WeakMap<SparseRows, SparseRows>();

function shareRows(rows: SparseRows): SparseRows {
  const shared = sharedRows.get(rows) ?? { start: share(rows.start), items: share(rows.items) };
  sharedRows.set(rows, shared);
  return shared;
}

export const toJob = (number: number, task: ClusterTask): Job => ({
  number,
  task: { ...task, rows: shareRows(task.rows), entities: task.entities && shareRows(task.entities) },
  claimed: share(new Int32Array(1)),
});

/** A job's task. Its rows are remade, because V8 gives a received object another shape than the program's own. */
export function readTask({ task }: Job): ClusterTask {
  const remake = ({ start, items }: SparseRows): SparseRows => ({ start, items });
  return { ...task, rows: remake(task.rows), entities: task.entities && remake(task.entities) };
}

/** Returns true to the first caller only, whichever its thread. */
export const claim = ({ claimed }: Job): boolean => Atomics.exchange(claimed, 0, 1) === 0;

export const isClaimed = ({ claimed }: Job): boolean => Atomics.load(claimed, 0) === 1;

export function shareGraph(graph: ClusteredGraph): ClusteredGraph {
  const { source, target, weight } = graph.edges;
  return { ...graph, edges: { source: share(source), target: share(target), weight: share(weight) } };
}
